import json
import os
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

from grader.cli.main import main
from grader.specs.loading import bundled
from tests.sheets import ANSWERS

SPEC = "perceptron/lecture"


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ANSWERS, "work")


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.mark.parametrize(
    ("arguments", "start"),
    [
        (["solve", SPEC, "-o", "a.html"], "<!DOCTYPE html>"),
        (["solve", SPEC, "-o", "deep/a.md", "--lang", "en"], "# Training a perceptron"),
        (["solve", SPEC, "-o", "a.html", "--format", "json"], '{"format": 1'),
        (["sheet", SPEC, "-o", "a.csv"], "\ufeff# Uczenie perceptronu"),
        (["grade", SPEC, "work/right.csv", "-o", "a.txt"], "Uczenie perceptronu\n==="),
    ],
)
def test_the_format_follows_the_output(tmp_path, arguments, start):
    assert run(*arguments).exit_code == 0
    assert (tmp_path / arguments[arguments.index("-o") + 1]).read_text("utf-8").startswith(start)


def test_a_refused_file_does_not_stop_the_others(tmp_path):
    (tmp_path / "empty.csv").touch()
    (tmp_path / "none").mkdir()
    result = run(
        "grade", SPEC, "empty.csv", "none", "absent.csv", "work/right.csv", "--format", "json"
    )
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(line["source"], line["status"], line["score"]) for line in lines] == [
        ("empty.csv", "refused", None),
        ("none", "refused", None),
        ("absent.csv", "refused", None),
        ("work/right.csv", "graded", 1),
    ]
    assert result.stderr.startswith("empty.csv:1: the file is empty")
    assert result.exit_code == 1


def test_several_submissions_get_a_file_each(tmp_path):
    shutil.copy("work/slides.yaml", "work/Right.yaml")
    assert run("grade", SPEC, "work", "-o", "out", "--format", "html").exit_code == 0
    assert len({path.name.lower() for path in (tmp_path / "out").glob("*.html")}) == 5


def test_a_folder_for_each_student_is_kept_and_feedback_is_not_marked_again(tmp_path):
    for student in ("a", "b"):
        (tmp_path / "class" / student).mkdir(parents=True)
        shutil.copy("work/right.csv", f"class/{student}/answers.csv")
    for _ in range(2):
        assert run("grade", SPEC, "class", "-o", "class/out", "--format", "json").exit_code == 0
    written = (tmp_path / "class" / "out").rglob("*.json")
    assert sorted(path.parts[-2:] for path in written) == [(s, "answers.json") for s in "ab"]


def test_an_input_is_never_overwritten(tmp_path):
    (tmp_path / "a.json").write_text('{"answers": {"1.1.s": 8}}')
    result = run("grade", SPEC, "a.json", "-o", "a.json")
    assert (result.exit_code, "also an input" in result.stderr) == (1, True)
    assert (
        run("grade", SPEC, "a.json", "work/right.csv", "-o", ".", "--format", "json").exit_code == 0
    )
    assert (tmp_path / "a.json").read_text() == '{"answers": {"1.1.s": 8}}'


def test_a_locked_output_is_explained_and_left_whole(tmp_path, monkeypatch):
    def locked(*_):
        raise PermissionError

    (tmp_path / "a.csv").write_text("before")
    monkeypatch.setattr("pathlib.Path.replace", locked)
    result = run("sheet", SPEC, "-o", "a.csv")
    assert (result.exit_code, "Excel" in result.stderr) == (1, True)
    assert {path.name: path.is_dir() or path.read_text() for path in tmp_path.iterdir()} == {
        "a.csv": "before",
        "work": True,
    }


def test_a_bad_spec_is_an_error_on_standard_error(tmp_path):
    (tmp_path / "a.yaml").write_text("\nmodel: oracle\n")
    result = run("solve", "a.yaml")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("a.yaml:2: unknown model 'oracle'; see the models with")


@pytest.mark.parametrize(
    "arguments",
    [["solve"], ["solve", SPEC, "-o", "a.rtf"], ["sheet", SPEC, "--lang", "de"], ["grade", SPEC]],
)
def test_a_wrong_call_exits_with_2(arguments):
    assert run(*arguments).exit_code == 2


def test_list_names_every_bundled_exercise():
    lines = [" ".join(line.split()) for line in run("list").stdout.splitlines()]
    assert set(bundled()) <= {line.split()[0] for line in lines if line}
    assert "bayes/ratio The likelihood ratio" in lines


def test_the_demo_does_the_main_job(tmp_path):
    output = run("demo", "-o", "shown").stdout
    assert "w1 = -4, w2 = 4, b = 2" in output
    assert "slip (digit) at 2.3.s" in output
    assert "Epoch III" in (tmp_path / "shown" / "solution.html").read_text("utf-8")


def test_the_bytes_do_not_depend_on_the_locale_or_the_hash_seed():
    def outputs(**settings):
        commands = (["solve", "delta_rule/logistic"], ["grade", SPEC, "work/bias-left-out.csv"])
        return [
            subprocess.run(
                [sys.executable, "-m", "grader", *command, "--format", "html", "--lang", "ru"],
                env=os.environ | settings,
                capture_output=True,
                check=True,
            ).stdout
            for command in commands
        ]

    usual = outputs(PYTHONHASHSEED="1", LC_ALL="C.UTF-8")
    assert "Эпоха".encode() in usual[0]
    assert (
        outputs(PYTHONHASHSEED="2", LC_ALL="C", PYTHONUTF8="0", PYTHONIOENCODING="cp1252") == usual
    )


def test_a_photo_goes_with_its_students_sheet_and_any_other_stands_alone(tmp_path):
    for name in ("anna.csv", "anna.jpg", "ben.jpg", "carl/work.csv", "carl/page.png"):
        (path := tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes((ANSWERS / "right.csv").read_bytes() if "csv" in name else b"\x89PNG")
    results = map(
        json.loads,
        run("grade", "perceptron/lecture", "class", "--format", "json").stdout.splitlines(),
    )
    assert [(each["status"], len(each["attachments"])) for each in results] == [
        ("graded", 1),
        ("review", 1),
        ("graded", 1),
    ]
