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


def test_the_manuals_model_keeps_the_contract(install):
    install(examples("python", PAGE)[0])
    exercise, rng = grader.loads(SPEC), random.Random(0)
    assert list(key(exercise).values()) == ["4.8", "5.64", "4.912", "5.3296"]
    assert [*promises.one_slip(exercise, rng), *promises.honest_rounding(exercise)] == []
    assert [promises.is_named(*each) for each in promises.shown_misconceptions(exercise)] == [True]
    assert "m = m + α·(x − m) = 5 + 0,2·(4 − 5) = 4,8" in grader.render(
        grader.solve(exercise), "text", "pl"
    )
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
