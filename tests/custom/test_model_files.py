"""A `custom` spec in a file of its own is a model, which other specs name."""

import statistics

import pytest

import grader
from tests.sheets import key, values

SPREAD = """\
model: custom
title: {en: Spread}
given: {x: [4, 9, 5, 12], scale: 1}
needs: [x]
settings: {divisor: [n-1, n]}
decimals: 2
algorithm: |
  m = mean(x)  # mean
  if divisor == "n":
      v = scale * sum((x - m) ** 2) / len(x)
  else:
      v = scale * sum((x - m) ** 2) / (len(x) - 1)
wrong:
  divided_by_n:
    says: the sum was divided by n
    instead: |
      if divisor != "n":
          v = scale * sum((x - m) ** 2) / len(x)
translations: {pl: {mean: średnia}}
usual_ranges: {x: [1, 20]}
variants: {seed: one}
"""


@pytest.fixture
def load(tmp_path):
    def loaded(spec, model=SPREAD):
        (tmp_path / "spread.yaml").write_text(model, encoding="utf-8")
        (tmp_path / "week").mkdir(exist_ok=True)
        (path := tmp_path / "week/1.yaml").write_text(f"model: ../spread.yaml\n{spec}")
        return grader.load(path)

    return loaded


@pytest.mark.parametrize("spec", ["x: [1, 2, 9]", "given: {x: [1, 2, 9]}"])
def test_a_spec_replaces_the_givens(load, spec):
    assert float(values(load(spec))["v"]) == statistics.variance([1, 2, 9])


def test_a_setting_chooses_the_formula_and_the_wrong_rules(load):
    usual, other = load("x: [1, 3, 8, 8]"), load("x: [1, 3, 8, 8]\ndivisor: n")
    assert float(values(other)["v"]) == statistics.pvariance([1, 3, 8, 8])
    assert "divisor" not in grader.sheet(other, "md")
    assert [[rule.code for rule in e.wrong_rules] for e in (usual, other)] == [["divided_by_n"], []]


def test_its_other_keys_are_the_defaults(load):
    usual, other = load("x: [1, 2]"), load("x: [1, 2]\nsignificant: 4\nvariants: {seed: two}")
    assert (usual.precision.digits, other.precision.digits) == (2, 4)
    assert "Średnia" in grader.sheet(usual, "md", "pl")
    variant = grader.variant(other, "s1")
    assert key(variant) != key(other)
    assert grader.grade(variant, key(variant)).score == 1


def test_a_variants_code_shows_that_the_models_file_was_edited(load):
    code = grader.variant(load("x: [1, 2]"), "s1").code
    with pytest.raises(grader.InputError, match="before it was edited"):
        grader.variant(load("x: [1, 2]", SPREAD.replace("** 2", "** 4")), code=code)


@pytest.mark.parametrize(
    ("spec", "error"),
    [
        ("scale: 2", "1.yaml:1: the model needs the given 'x'"),
        ("x: [1, 2]\nscal: 2", "1.yaml:3: unknown key 'scal'; did you mean 'scale'?"),
        ("given:\n  x: [1, 2]\n  y: 2", "1.yaml:4: given, y: the model has no given 'y'"),
        ("x: [1, 2]\ngiven: {x: [1, 3]}", "1.yaml:2: x: it stands under given too"),
        ("x: [1, 2]\ndivisor: m", "1.yaml:3: divisor: 'm' is not known"),
        ("x: [5]", "1.yaml:1: algorithm, line 5: this line divides by zero"),
    ],
)
def test_a_specs_errors_are_at_its_own_lines(load, spec, error):
    with pytest.raises(grader.InputError) as refused:
        load(spec)
    assert error in str(refused.value)


def test_the_models_errors_are_at_the_models_lines(load):
    with pytest.raises(grader.InputError, match=r"spread.yaml:9: .*divisor cannot be 'N'"):
        load("x: [1, 2]", SPREAD.replace('== "n"', '== "N"'))


def test_text_that_is_no_file_cannot_name_one(tmp_path):
    (path := tmp_path / "spread.yaml").write_text(SPREAD, encoding="utf-8")
    with pytest.raises(grader.InputError, match="only a spec that is a file"):
        grader.loads(f"model: {path}\nx: [1, 2]", source=str(tmp_path / "beside.yaml"))
