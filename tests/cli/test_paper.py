"""Exams, and a class's sheets, through the command."""

import csv
import json
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner
from pypdf import PdfReader

import grader
from grader.cli.main import main
from tests.sheets import key

NAMES = ["Łucja Żółć", "Иван Петров", '#panic("x")', "=1+1", "../x"]
EXAM = """
title: Kolokwium 1
tasks:
  - {spec: first.yaml, points: 10}
  - {spec: bayes/screening, points: 6}
  - {question: Why can one perceptron not learn XOR?, points: 4}
scale: {"3.0": 50%, "4.0": 70%, "5.0": 90%}
variants: {seed: winter}
"""


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def roster(rows):
    with Path("class.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "name"), *rows])
    return "--roster", "class.csv"


def pages(path):
    return [page.extract_text() for page in PdfReader(path).pages]


def graded(*arguments):
    lines = run("grade", *arguments, "--format", "json").stdout.splitlines()
    return list(map(json.loads, lines))


@pytest.fixture(autouse=True)
def an_exam(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("new", "perceptron", "-o", "first.yaml")
    Path("exam.yaml").write_text(EXAM)


def test_three_commands_give_each_student_a_sheet_that_begins_on_a_front_page():
    assert run("check", "exam.yaml").exit_code == 0
    assert run("pack", "exam.yaml", *roster(enumerate(NAMES, 1)), "-o", "out").exit_code == 0
    text = Path("out/keys/variants.csv").read_text(encoding="utf-8-sig")
    issued, printed = list(csv.DictReader(text.splitlines())), pages("out/print.pdf")
    fronts = [n for n, page in enumerate(printed) if "Student id" in page]
    keys = "".join(pages("out/keys/keys.pdf"))
    assert [n % 2 for n in fronts] == [0] * len(NAMES)
    for name, row, front in zip(NAMES, issued, fronts, strict=True):
        assert row["variant"] == grader.variant(grader.load("exam.yaml"), row["id"]).code
        assert name in printed[front]
        assert row["variant"] in pages(Path("out") / row["file"])[0]
    assert sorted(issued, key=lambda row: keys.index(row["variant"])) == issued
    assert (issued[3]["name"], len(list(Path("out/sheets").iterdir()))) == ("'=1+1", len(NAMES))


def test_many_students_are_packed_in_order_by_several_processes(monkeypatch):
    monkeypatch.setattr("grader.jobs.packing.CHUNK", 1)
    done = run("pack", "bayes/screening", "-n", "4", "-o", "out", "--format", "xlsx")
    assert "All have the same numbers" in done.stdout
    groups = [page.partition("Group ")[2][:1] for page in pages("out/print.pdf")[::2]]
    assert (groups, Path("out/sheets/D.xlsx").exists()) == (list("ABCD"), True)


def test_a_failed_run_leaves_the_folder_as_it_was():
    run("pack", "first.yaml", "-n", "1", "-o", "out")
    before = Path("out/print.pdf").read_bytes()
    failed = run("pack", "first.yaml", *roster([(1, "A"), (1, "B")]), "-o", "out")
    assert (failed.exit_code, failed.stderr.startswith("class.csv:3:")) == (1, True)
    Path("first.yaml").write_text(Path("first.yaml").read_text() + "look: {logo: absent.png}\n")
    assert run("pack", "first.yaml", "-n", "2", "-o", "out").exit_code == 1
    assert (Path("out/print.pdf").read_bytes(), list(Path().glob(".pack*"))) == (before, [])


def test_a_filled_workbook_gets_a_grade_once_its_question_is_marked():
    run("sheet", "exam.yaml", "--student", "s1", "-o", "a.xlsx")
    book = openpyxl.load_workbook("a.xlsx")
    answers = key(grader.variant(grader.load("exam.yaml"), "s1").tasks[1].exercise)
    *_, titles, row = book["Task 2"].iter_rows()
    for title, cell in zip(titles, row, strict=True):
        cell.value = answers.get(f"classify.1.{title.value}", cell.value)
    book.save("a.xlsx")
    (waiting,) = graded("exam.yaml", "a.xlsx")
    assert (waiting["status"], waiting["points"], waiting["grade"]) == ("review", 6, None)
    (final,) = graded("exam.yaml", "a.xlsx", "--mark", "3=4")
    assert (final["status"], final["points"], final["grade"]) == ("graded", 10, "3.0")
    assert "give 0 to 4" in run("grade", "exam.yaml", "a.xlsx", "--mark", "3=5").stderr


@pytest.mark.parametrize("lang", ["en", "pl", "ru"])
def test_an_exams_own_solution_reads_back(lang):
    run("solve", "exam.yaml", "--student", "s1", "--lang", lang, "-o", "a.md")
    (result,) = graded("exam.yaml", "a.md", "--lang", lang, "--mark", "3=2,5")
    assert (result["points"], result["grade"]) == (18.5, "5.0")


def test_answers_by_id_stand_under_their_task():
    own = grader.variant(grader.load("exam.yaml"), "s1")
    work = {"student": "s1", "answers": {"task1": key(own.tasks[0].exercise)}}
    Path("a.json").write_text(json.dumps(work))
    assert graded("exam.yaml", "a.json")[0]["points"] == 10
    assert grader.grade(grader.load("exam.yaml"), work).points == 10
    given = run("solve", "exam.yaml", "--variant", own.code, "--given", "task1.1.1.s=99")
    assert "The student wrote: s = 99" in given.stdout


def test_a_near_variants_work_is_noticed_among_the_class():
    text = "model: knn\nk: 1\nclassify: [0]\nsamples: [{x: 1, target: A}, {x: 9, target: B}]\n"
    Path("near.yaml").write_text(text + "variants: {seed: a, keep: [samples]}")
    spec = grader.load("near.yaml")
    theirs = key(grader.variant(spec, "s1"))
    copier = next(s for s in "abcdefgh" if key(grader.variant(spec, s)) != theirs)
    for student in ("s1", copier):
        Path(f"{student}.json").write_text(json.dumps({"student": student, "answers": theirs}))
    own, copied = graded("near.yaml", "s1.json", f"{copier}.json")
    assert (own["status"], copied["status"]) == ("graded", "review")
    assert f"fits the variant {own['variant']}" in copied["reasons"][0]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("first.yaml", "frist.yaml", "exam.yaml:4: tasks, item 1, spec: there is no file"),
        ("first.yaml", "exam.yaml", "an exam itself"),
        (", points: 4", "", "what the question is worth"),
        (", points: 10", "", "say what it is worth"),
        ("70%", "50%", "the same score"),
        ("90%", "90", "from 0 to 1"),
    ],
)
def test_an_exams_errors(old, new, words):
    Path("exam.yaml").write_text(EXAM.replace(old, new))
    done = run("check", "exam.yaml", "first.yaml")
    assert (done.exit_code, words in done.stderr, "no errors" in done.stdout) == (1, True, True)


@pytest.mark.parametrize(
    ("part", "status"),
    [
        ({"task3": "Because"}, "graded"),
        ({"task3": {"a": 1}}, "review"),
        ({"task9": {"a": 1}}, "review"),
        ({"1.1.s": 8}, "review"),
    ],
)
def test_answers_that_fit_no_task_are_not_dropped(part, status):
    work = {"student": "s1", "answers": part}
    Path("a.json").write_text(json.dumps(work))
    assert graded("exam.yaml", "a.json", "--mark", "3=0")[0]["status"] == status
    assert grader.grade(grader.load("exam.yaml"), work, marks={3: 0}).status == status


def test_a_question_put_between_tasks_is_an_edit():
    code = grader.variant(grader.load("exam.yaml"), "s1").code
    Path("exam.yaml").write_text(EXAM.replace("tasks:", "tasks:\n  - {question: Why?, points: 1}"))
    assert "before it was edited" in run("solve", "exam.yaml", "--variant", code).stderr


def test_a_spec_that_is_used_twice_varies_twice():
    Path("exam.yaml").write_text(EXAM.replace("bayes/screening", "first.yaml"))
    first, second = grader.variant(grader.load("exam.yaml"), "s1").exercises
    assert key(first) != key(second)
