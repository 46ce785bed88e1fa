import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from grader.cli import watching
from grader.cli.authoring import SCHEMA_FILE
from grader.cli.main import main
from tests.models.test_plugins import PAGE, examples, install  # noqa: F401


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def test_new_writes_a_spec_with_its_schema_and_never_overwrites():
    assert run("new", "knn", "-o", "course/a.yaml").exit_code == 0
    text = Path("course/a.yaml").read_text("utf-8")
    assert text.startswith(f"# yaml-language-server: $schema={SCHEMA_FILE}\n")
    assert Path("course", SCHEMA_FILE).read_text("utf-8") == run("schema").stdout
    assert run("solve", "course/a.yaml").exit_code == 0
    again = run("new", "id3", "-o", "course/a.yaml")
    assert (again.exit_code, "exists already" in again.stderr) == (1, True)
    assert Path("course/a.yaml").read_text("utf-8") == text


def test_a_plugin_gets_its_keys_to_fill_in(install):  # noqa: F811
    install(examples("python", PAGE)[0])
    result = run("new", "smoothing")
    assert "has no example; fill in: " in result.stderr
    assert "# Write a list of numbers." in result.stdout
    assert "# The weight α of each new value. Write a number." in result.stdout
    assert '"smoothing"' in run("schema").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["new", "perceptrom"], "did you mean 'perceptron'?"),
        (["solve", "knn/vote", "--given", "1.1.d"], "ID=VALUE"),
        (["solve", "knn/vote", "--given", "1.1.d=1", "--given", "1.1.d=2"], "two values"),
        (["solve", "knn/vote", "--watch"], "needs -o"),
        (["solve", "knn/vote", "--watch", "-o", "a.html"], "needs a spec file"),
    ],
)
def test_wrong_calls(arguments, message):
    result = run(*arguments)
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_given_as_json_is_one_object():
    result = run("solve", "perceptron/lecture", "--given", "2.3.s=-6", "--format", "json")
    data = json.loads(result.stdout)
    assert {event["id"]: event["value"] for event in data["events"]}["2.3.s"] == "-6"
    assert [mistake["at"] for mistake in data["result"]["mistakes"]] == [["2.3.s"]]


def test_watch_redraws_survives_errors_and_ends_on_ctrl_c(monkeypatch):
    spec, page, good = Path("a.yaml"), Path("a.txt"), run("new", "knn").stdout
    spec.write_text(good + "title: One", "utf-8")
    titles = []

    def author():
        for text in (good + "titel: Two", None, good + "title: Three"):
            spec.write_text(text, "utf-8") if text else spec.unlink()
            yield from range(4)
            titles.append(page.read_text("utf-8").splitlines()[0])

    steps = author()

    def sleep(_):
        if next(steps, None) is None:
            raise KeyboardInterrupt

    monkeypatch.setattr(watching.time, "sleep", sleep)
    result = run("solve", "a.yaml", "--watch", "-o", "a.txt")
    assert (result.exit_code, titles) == (0, ["One", "One", "Three"])
    assert (result.stderr.count("unknown key 'titel'"), result.stderr.count("wrote")) == (1, 2)
