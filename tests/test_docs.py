"""The manual's examples work as printed."""

import re
import shlex

import click
import pytest

import grader
from grader import models
from grader.authoring.keys import description
from grader.cli.main import main
from grader.engine import reasons
from grader.models.spec import Spec
from tests.cohort.classroom import run
from tests.manual.pages import stale_pages
from tests.models.drawn import exercise_names
from tests.sheets import ANSWERS, ROOT, lecture

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def examples(language, *pages):
    texts = (page.read_text(encoding="utf-8") for page in pages or PAGES)
    return [code for text in texts for code in re.findall(rf"```{language}\n(.*?)```", text, re.S)]


EXAMS = [code for code in examples("yaml") if re.search("(?m)^tasks:", code)]


@pytest.mark.parametrize("text", EXAMS, ids=len)
def test_each_exam_loads_and_has_a_sheet_for_a_student(text):
    assert "s12345" in grader.sheet(grader.variant(grader.loads(text), "s12345"), "md")


@pytest.mark.parametrize(
    "spec", [code for code in examples("yaml") if "model:" in code and code not in EXAMS], ids=len
)
def test_each_spec_loads_and_its_key_scores_one(spec):
    exercise = grader.loads(spec)
    assert grader.grade(exercise, {e.id: e.value for e in grader.solve(exercise).events}).score == 1


@pytest.mark.parametrize("format", ["csv", "yaml"])
def test_each_answer_file_is_right_so_far(tmp_path, format):
    (text,) = examples(format, ROOT / "docs" / "answers.md")
    (tmp_path / f"a.{format}").write_text(text, encoding="utf-8")
    result = grader.grade(lecture(), tmp_path / f"a.{format}")
    assert {mark.verdict for mark in result.marks} == {"correct", "missing"}


def test_the_work_that_students_are_shown_is_right_so_far(tmp_path):
    page = ROOT / "docs" / "handing-in.md"
    table = re.search(r"(?m)(^\|.*\n)+", page.read_text(encoding="utf-8"))[0]
    for work in (table, *examples("text", page)):
        (tmp_path / "a.md").write_text(work, encoding="utf-8")
        result = grader.grade(lecture(), tmp_path / "a.md")
        verdicts = {mark.id: mark.verdict for mark in result.marks}
        assert (result.status, verdicts["1.2.b"], result.mistakes) == ("graded", "correct", [])


def test_the_python_example_runs():
    (code,) = examples("python", ROOT / "docs" / "interface.md")
    names = {}
    exec(code, names)
    assert "s12345" in names["blank"]


def test_the_readmes_feedback_is_real():
    (shown,) = examples("text", ROOT / "README.md")
    assert shown in grader.render(grader.grade(lecture(), ANSWERS / "slides.yaml"), "text")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))
    links = re.findall(r"\]\(([^)#]*)(?:#([^)]*))?\)", prose)
    for path, anchor in links:
        target = page.parent / (path or page.name)
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_generated_sections_are_up_to_date():
    assert [path.name for path in stale_pages()] == [], "run: python -m tests.manual"


@pytest.mark.parametrize("name", models.BUNDLED)
def test_a_models_page_has_each_key_and_skill(name):
    model = models.model_named(name)
    page = (ROOT / "docs" / "models" / f"{name}.md").read_text(encoding="utf-8")
    keys = model.spec.model_fields.keys() - Spec.model_fields.keys()
    words = [*keys, *(skill.name for skill in model.skills)]
    assert [word for word in words if f"`{word}`" not in page] == []
    assert [key for key in keys if not description(model.spec, key)] == []


def follow_guide(page, tmp_path):
    """Saves its files, runs its commands and checks what they print. Returns the last command."""
    text, told = (ROOT / "docs" / page).read_text(encoding="utf-8"), ""
    for before, kind, code in re.findall(r"(?s)(.*?)```(\w+)\n(.*?)```", text):
        named = re.findall(r"(Save|Add|In) [^`]*`([\w/]+\.(?:yaml|csv))`", before)
        if kind == "text":
            assert code.strip() in told
        elif kind != "sh":
            verb, path = named[-1][0], tmp_path / named[-1][1]
            old = "" if verb == "Save" else path.read_text("utf-8")
            new = (
                old.replace(code.partition(":")[0] + ":", code.rstrip())
                if verb == "In"
                else old + code
            )
            path.write_text(new, "utf-8")
        for line in re.findall(r"(?m)^grader (?!serve)(.*)", code):
            told = (done := run(*(last := line.split()))).stdout
            assert done.exit_code == 0, line
    return last


def test_the_tutorial_works_as_it_is_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "needs review -> " in run(*follow_guide("tutorial.md", tmp_path)).stdout


def test_the_guide_to_an_own_algorithm_works_as_it_is_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    follow_guide("own-algorithm.md", tmp_path)
    assert "s12345" in (tmp_path / "s12345.html").read_text(encoding="utf-8")


def test_the_gallery_lists_each_custom_exercise():
    page = (ROOT / "docs/models/custom.md").read_text(encoding="utf-8")
    assert [name for name in exercise_names("custom") if f"| `{name[7:]}` |" not in page] == []


@pytest.mark.parametrize(
    "line",
    sorted({*re.findall(r"(?m)^grader ([^#\n]*)", "".join(examples("sh")).replace("\\\n", ""))}),
)
def test_each_command_in_the_manual_is_a_right_call(line):
    parsed(shlex.split(line))


@pytest.mark.parametrize("name", main.list_commands(click.Context(main)))
def test_each_commands_help_has_an_example_that_is_a_right_call(name):
    example = " ".join(run(name, "--help").stdout.partition("Example:")[2].split())
    assert f"grader {name}" in example.replace("- ", "-")
    parsed(shlex.split(example.replace("- ", "-").partition("grader ")[2]))


def parsed(words):
    """Raises click's own error for a wrong call."""
    context, command = click.Context(main), main
    while isinstance(command, click.Group):
        command = command.get_command(context, words.pop(0))
    return command.make_context("grader", words)


def test_the_manual_lists_every_reason_for_review_once():
    found = [each.code for each in vars(reasons).values() if isinstance(each, reasons.Reason)]
    page = (ROOT / "docs" / "marking.md").read_text(encoding="utf-8")
    rows = (
        line.split("|")[1] for line in page.partition("## Review")[2].splitlines() if "|" in line
    )
    assert sorted(re.findall(r"`(\w+)`", " ".join(rows))) == sorted(found)
