"""A model that is dropped into a copy of the project needs no other edit."""

import os
import shutil
import subprocess
import sys

import pytest

from grader import models
from tests.custom.test_model_files import SPREAD
from tests.models.test_plugins import PAGE, SPEC
from tests.sheets import ROOT
from tests.test_docs import examples


def python(folder, *arguments):
    """The copy comes before the installed project, and has its data folders inside `grader`."""
    environment = os.environ | {"PYTHONPATH": str(folder), "PYTHONUTF8": "1"}
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env=environment,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def command(folder, *arguments):
    return python(folder, "-c", "from grader.cli.main import main; main()", *arguments)


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    for name in ("grader", "tests", "docs", "exercises", "reports"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("exercises", "reports"):
        shutil.copytree(ROOT / name, folder / "grader" / name)
    source = examples("python", PAGE)[0]
    (folder / "grader/models/smoothing.py").write_text(source, encoding="utf-8")
    (exercises := folder / "grader/exercises/smoothing").mkdir()
    (exercises / "short.yaml").write_text(SPEC, encoding="utf-8")
    (folder / "grader/models/spread.yaml").write_text(SPREAD, encoding="utf-8")
    (exercises := folder / "grader/exercises/spread").mkdir()
    (exercises / "short.yaml").write_text("model: spread\nx: [1, 2, 9]\n", encoding="utf-8")
    return folder


def test_a_yaml_file_is_a_model_too(copy):
    assert {"spread", "spread/short"} <= set(command(copy, "list").split())
    command(copy, "new", "spread", "-o", "new.yaml")
    assert "# divisor: n-1" in (copy / "new.yaml").read_text(encoding="utf-8")
    assert "= 19\n" in command(copy, "solve", "new.yaml")
    python(copy, "-m", "tests.manual")
    page = (copy / "docs/models/spread.md").read_text(encoding="utf-8")
    assert [word for word in ("`divisor`", "`v`", "`divided_by_n`") if word not in page] == []


def test_it_is_listed_and_solved_and_starts_a_new_spec(copy):
    assert {"smoothing", "smoothing/short"} <= set(command(copy, "list").split())
    assert "5.64" in command(copy, "solve", "smoothing/short")
    command(copy, "new", "smoothing", "-o", "own.yaml")
    assert "# The weight α of each new value." in (copy / "own.yaml").read_text(encoding="utf-8")
    assert "5.64" in command(copy, "solve", "own.yaml")


def test_it_gets_a_page_in_the_manual(copy):
    python(copy, "-m", "tests.manual")
    page = (copy / "docs/models/smoothing.md").read_text(encoding="utf-8")
    assert "| `alpha` | required | The weight α of each new value. |" in page
    assert "| `step.2.m` | step 2: smoothed value | `smoothing` |" in page
    assert "| `weights_exchanged` | the old and the new value exchanged their weights |" in page
    assert "(smoothing.md)" in (copy / "docs/models/README.md").read_text(encoding="utf-8")


def test_it_gets_its_own_catalogue(copy):
    listing = "from tests.messages import *; print(*catalogues()[LOCALE / 'smoothing/pl.po'])"
    assert "Exponential smoothing" in python(copy, "-c", listing)


def test_the_contract_is_tried_on_it(copy):
    tests = "tests/contract/test_random_exercises.py"
    assert "4 passed" in python(copy, "-m", "pytest", "-q", tests, "-k", "smoothing")


def test_the_models_are_found_without_importing_any():
    loaded = python(ROOT, "-c", "import sys, grader.models; print(*sys.modules)").split()
    assert [name for name in models.BUNDLED if f"grader.models.{name}" in loaded] == []


def test_each_folder_of_exercises_belongs_to_a_model_of_that_name():
    folders = {file.parent.name for file in (ROOT / "exercises").glob("*/*.yaml")} - {"exams"}
    assert sorted(folders) == [models.model_named(name).name for name in models.BUNDLED]
