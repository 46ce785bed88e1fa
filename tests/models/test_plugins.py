"""The model that the manual builds, installed as another package would install it."""

import random
import tomllib

import pytest

import grader
from grader import models
from tests.contract import promises
from tests.sheets import ROOT, key
from tests.test_docs import examples

PAGE = ROOT / "docs" / "adding-a-model.md"
SOURCE, OUTLINE, FORMULAS = examples("python", PAGE)
(SPEC,) = examples("yml", PAGE)


@pytest.fixture
def install(tmp_path, monkeypatch):
    def installed(source, module="smoothing"):
        groups = tomllib.loads(examples("toml", PAGE)[0])["project"]["entry-points"]
        ((group, entries),) = groups.items()
        (tmp_path / f"{module}.py").write_text(source, encoding="utf-8")
        (info := tmp_path / "smoothing-1.dist-info").mkdir()
        (info / "METADATA").write_text("Name: smoothing\nVersion: 1\n")
        target = entries["smoothing"].replace("smoothing", module)
        (info / "entry_points.txt").write_text(f"[{group}]\nsmoothing = {target}\n")
        monkeypatch.syspath_prepend(tmp_path)
        models.plugins.cache_clear()

    yield installed
    models.plugins.cache_clear()


def keeps_the_contract(exercise):
    broken = [*promises.one_slip(exercise, random.Random(0)), *promises.honest_rounding(exercise)]
    named = [promises.is_named(*each) for each in promises.shown_misconceptions(exercise)]
    return (broken, named) == ([], [True])


def test_the_manuals_model_keeps_the_contract(install):
    install(SOURCE)
    exercise = grader.loads(SPEC)
    assert list(key(exercise).values()) == ["4.8", "5.64", "4.912", "5.3296", "5.1704"]
    assert keeps_the_contract(exercise)
    solution = grader.render(grader.solve(exercise), "text", "pl")
    assert "m = (1 − α)·m + α·x = (1 − 0,2)·5 + 0,2·4 = 4,8" in solution


def test_its_form_statement_and_skills_are_derived(install):
    install(SOURCE)
    exercise = grader.loads(SPEC)
    assert exercise.shares == {"smoothing": 50, "mean": 50}
    assert exercise.form.given_at(("step", 2), "x").value == 9
    assert "part,t,m,mean\nstep,1,," in grader.sheet(exercise, "csv")
    assert "m ← (1 − α)·m + α·x (smoothed value)" in grader.render(grader.solve(exercise), "text")


def test_a_share_must_name_a_derived_skill(install):
    install(SOURCE)
    assert grader.loads(SPEC + "marking: {shares: {mean: 10}}").shares["mean"] == 10
    with pytest.raises(grader.InputError, match="there is no skill 'means'"):
        grader.loads(SPEC + "marking: {shares: {means: 10}}")


def test_the_manuals_outline_gets_its_cells(install):
    source = SOURCE.replace("MODEL = Model(", f"{OUTLINE}\nMODEL = Model(form=form,")
    install(source, "outlined")
    exercise = grader.loads(SPEC)
    assert [list(block.by_name) for block in exercise.form.blocks] == [["m"], ["mean"]]
    assert "part,day,m,mean" in grader.sheet(exercise, "csv")
    assert keeps_the_contract(exercise)


def test_the_manuals_model_in_formulas_keeps_the_contract(install):
    install(FORMULAS, "in_formulas")
    exercise = grader.loads(SPEC.replace("start:", "m:"))
    assert list(key(exercise).values()) == ["4.8", "5.64", "4.912", "5.3296"]
    assert list(promises.one_slip(exercise, random.Random(0))) == []
    exchanged = dict(zip(key(exercise), ["4.2", "8.04", "3.208", "6.2416"], strict=True))
    assert "weights_exchanged" in grader.render(grader.grade(exercise, exchanged), "json")


def test_a_model_may_write_everything_out_and_be_a_dataclass(install):
    install((ROOT / "tests/models/written_out_plugin.py").read_text(encoding="utf-8"), "written")
    exercise = grader.loads(SPEC)
    assert list(key(exercise).values()) == ["4.8", "5.64", "4.912", "5.3296"]
    assert keeps_the_contract(exercise)
    solution = grader.render(grader.solve(exercise), "text", "pl")
    assert "m = m + α·(x − m) = 5 + 0,2·(4 − 5) = 4,8" in solution
    assert "step,4," in grader.sheet(exercise, "csv")


@pytest.mark.parametrize(
    ("module", "source", "words"),
    [("unloadable", "import absent", "cannot be loaded"), ("empty", "MODEL = 1", "is not a Model")],
)
def test_a_broken_package_is_named_and_harms_no_other_model(install, module, source, words):
    install(source, module)
    with pytest.raises(grader.InputError, match=f"{module}:MODEL {words}"):
        grader.loads(SPEC)
    assert grader.load("kmeans/line").model.name == "kmeans"
