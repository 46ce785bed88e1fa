"""Errors come in the author's language, and programs still get English."""

import json
import pickle
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

import grader
from grader.cli.main import main
from grader.errors import Grouped, Message
from grader.rendering.problems import shown
from grader.specs.languages import language_in
from tests.messages import ROOT
from tests.specs.plain_errors import plain_errors

SPEC = """\
model: perceptron
samples:
  - x: [1, 2]
    target: 1
  - {x: [2, 3], target: -1}
weights: [0, 1]
bias: 0
epochs: 2
"""
WHERE_SPECS_ARE_CHECKED = (
    "engine/**/*.py",
    "models/**/*.py",
    "specs/**/*.py",
    "authoring/drawing.py",
    "authoring/variants.py",
    "rendering/look.py",
    "web/specs.py",
)
# A wrong argument of the Python API, and a fault in a model's code.
FOR_PROGRAMMERS = re.compile("unknown language|the procedure records")


def problems_of(text):
    with pytest.raises(grader.InputError) as refusal:
        grader.loads(text)
    return refusal.value.problems


def run(tmp_path, text, command, *options):
    (tmp_path / "spec.yaml").write_text(text, encoding="utf-8")
    result = CliRunner().invoke(main, [command, str(tmp_path / "spec.yaml"), *options])
    assert result.exit_code == 1
    return result


def test_no_error_of_a_spec_is_a_plain_string():
    files = (file for pattern in WHERE_SPECS_ARE_CHECKED for file in ROOT.glob(f"grader/{pattern}"))
    assert [
        f"{file.relative_to(ROOT)}:{line}: {text}"
        for file in files
        for line, text in plain_errors(file.read_text(encoding="utf-8"))
        if not FOR_PROGRAMMERS.search(text)
    ] == []


@pytest.mark.parametrize(
    "source",
    [
        'Flaw((), "give two")',
        'def f(n):\n    cause = f"give {n}"\n    raise ValueError(cause)',
        'def f(n):\n    document.report((), Message("a") if n else "none")',
        'Flaw((), Message("give {what}", what="two rows"))',
        'Flaw((), Message("give one") + ".")',
        "Flaw((), f'{suggestion(name, known)}.')",
        'Flaw((), Message(f"give {n}"))',
        'def f(remedy):\n    yield Flaw((), remedy)\nf("add it")',
    ],
)
def test_the_search_for_plain_strings_finds_each_kind(source):
    assert plain_errors(source)


@pytest.mark.parametrize(
    ("language", "options", "expected"),
    [
        ("en", [], "samples, item 1, target: 'one' is not a number"),
        ("pl", [], "samples, pozycja 1, target: 'one' nie jest liczbą"),
        ("pl", ["--lang", "ru"], "samples, элемент 1, target: 'one' — не число"),
    ],
)
def test_a_command_follows_its_option_and_then_the_spec(tmp_path, language, options, expected):
    text = SPEC.replace("target: 1", "target: one") + f"language: {language}\n"
    assert f"spec.yaml:4: {expected}" in run(tmp_path, text, "solve", *options).stderr


def test_broken_yaml_is_explained_in_its_language_and_json_stays_english(tmp_path):
    text = SPEC.replace("bias: 0", "bias:0") + "language: pl\n"
    result = run(tmp_path, text, "check", "--format", "json")
    assert "spec.yaml:7: wstaw spację po dwukropku, np. 'bias: 0'" in result.stderr
    (error,) = json.loads(result.stdout)["errors"]
    assert error.endswith("spec.yaml:7: put a space after the colon, as in 'bias: 0'")


@pytest.mark.parametrize("command", ["sheet", "check"])
def test_an_exams_language_holds_for_the_files_of_its_tasks(tmp_path, command):
    (tmp_path / "task.yaml").write_text(SPEC.replace("weights: [0, 1]\n", ""))
    exam = "language: ru\ntasks:\n  - {spec: task.yaml, points: 2}\n"
    assert "task.yaml:1: нет ключа 'weights'" in run(tmp_path, exam, command).stderr


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("# language: ru\nlanguage:pl", "pl"),
        ('{"model": "hebb", "language": "ru"}', "ru"),
        ("tasks:\n  - spec:\n      language: ru\nlanguage: 'pl'  # the exam's", "pl"),
        ("title: The language: ru\nlanguage: plain", None),
    ],
)
def test_the_language_is_read_from_any_text(text, language):
    assert language_in(text) == language


def test_a_failed_run_names_its_step_as_the_sheet_does():
    (problem,) = problems_of(SPEC + "learning_rate: 1e30\n")
    assert "diverges at 1.2.w1:" in problem.message
    assert "diverges at w₁ (Epoch I, t = 2):" in shown(problem.message, "en")
    assert "w kroku w₁ (Epoka I, t = 2):" in shown(problem.message, "pl")


def test_an_algorithms_error_is_translated_in_all_its_parts():
    algorithm = "algorithm: |\n  for v in x:\n    z = b / (v - 2)\n"
    (problem,) = problems_of("model: custom\ngiven: {x: [1, 2], b: 3}\n" + algorithm)
    told = shown(problem.message, "ru")
    assert re.findall("[a-z]+", told) == ["algorithm", "z", "t", "if"]
    assert "строка 2: невозможно вычислить z (t = 2), так как" in told


def test_a_plain_string_and_an_authors_braces_stay_as_they_are():
    message = Message("unknown key {name}; {remedy}", name="'{remedy}'", remedy="ask a plug-in")
    assert shown(message, "pl") == "nieznany klucz '{remedy}'; ask a plug-in"
    assert shown("remove it", "pl") == "remove it"


def test_a_message_comes_whole_from_a_worker():
    template = "the file has more values than the limit of {most}; trim it"
    sent = pickle.loads(pickle.dumps(ValueError(Message(template, most=Grouped(15000)))))
    assert "limit of 15,000;" in str(sent)
    assert "limit 15\N{NO-BREAK SPACE}000;" in shown(str(sent), "pl")


def test_a_right_spec_reads_no_catalogue_of_errors():
    program = (
        "import grader, grader.catalogue as c;"
        "grader.sheet(grader.load('perceptron/lecture'), 'md', 'pl');"
        "assert not c.error_wordings.cache_info().misses"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    ("old", "new", "line", "remedy"),
    [
        ("bias: 0", "bias:0", 7, "put a space after the colon, as in 'bias: 0'"),
        ("model: p", "model:p", 1, "as in 'model: perceptron'"),
        ("x: [1", "x:[1", 3, "as in 'x: [1, 2]'"),
        ("epochs: 2", "stop:{max_epochs: 2, tolerance: 0}", 8, "space after the colon"),
        ("model", " model", 1, "stray space"),
        ("samples", " samples", 2, "stray space"),
        ("bias", " bias", 7, "stray space"),
        ("    target", "     target", 4, "in the same column"),
        ("    target", "   target", 4, "in the same column"),
        ("bias: 0", "bias 0", 7, "write it as key: value"),
        ("bias: 0", "title: Task: one", 7, "put the text in quotes"),
        ("bias: 0", r'statement: "$\sum x$"', 7, "use single quotes"),
    ],
)
def test_a_slip_in_yaml_gets_its_remedy(old, new, line, remedy):
    (problem,) = problems_of(SPEC.replace(old, new, 1))
    assert problem.line == line
    assert remedy in problem.message


@pytest.mark.parametrize(
    ("key", "remedy"),
    [
        ("mode", "this model has no such setting, which is for backprop, "),
        ("moment", "use one of: "),
        ("titel", "did you mean 'title'?"),
    ],
)
def test_an_unknown_key_is_not_taken_for_one_that_is_there(key, remedy):
    (problem,) = problems_of(SPEC.replace("perceptron", "hebb") + f"{key}: batch\n")
    assert problem.message.startswith(f"unknown key '{key}'; {remedy}")
