"""Variants of an algorithm that is written in the spec."""

import numpy as np
import pytest

import grader
from tests.sheets import exercise

SPEC = {
    "model": "custom",
    "given": {
        "P": [[0.5, 0.3, 0.2], [0.1, 0.6, 0.3]],
        "D": [[0, 4, 2], [4, 0, 7], [2, 7, 0]],
        "x": [3, -1, 2],
        "c": 5,
    },
    "algorithm": "y = P @ D @ x + c",
}
RANGES = {"P": [0.1, 0.8], "D": [1, 9], "x": [-4, 4]}


@pytest.fixture(scope="module")
def givens():
    example = exercise(SPEC, variants={"seed": "s", "ranges": RANGES})
    specs = [grader.variant(example, f"student {number}").spec for number in range(12)]
    return {name: np.array([spec.given[name] for spec in specs], object) for name in SPEC["given"]}


def test_only_the_givens_with_a_range_change(givens):
    changed = {name for name, own in givens.items() if (own != own[0]).any()}
    assert changed == RANGES.keys()
    assert -4 <= givens["x"].min() < givens["x"].max() <= 4


def test_a_row_of_probabilities_keeps_its_sum(givens):
    assert (givens["P"].sum(axis=-1) == 1).all()
    assert givens["P"].min() > 0


def test_a_matrix_of_distances_stays_one(givens):
    assert all((each == each.T).all() and not each.diagonal().any() for each in givens["D"])


def test_a_seed_without_ranges_is_refused():
    with pytest.raises(grader.InputError, match="nothing would vary"):
        exercise(SPEC, variants={"seed": "s"})


def test_a_new_wrong_rule_leaves_the_issued_codes_valid():
    variants = {"seed": "s", "ranges": RANGES}
    wrong = {"no_c": {"says": "c was left out", "instead": "y = P @ D @ x"}}
    before, after = (
        exercise(SPEC, variants=variants),
        exercise(SPEC, variants=variants, wrong=wrong),
    )
    assert grader.variant(before, "a").code == grader.variant(after, "a").code


def test_an_example_that_is_whole_by_design_still_has_many_variants():
    text = "r = sum(O, axis=1)\nc = sum(O, axis=0)\nE = outer(r, c) / sum(r)"
    variants = {"seed": "s", "ranges": {"O": [10, 40]}}
    spec = {"model": "custom", "given": {"O": [[20, 30], [25, 15]]}, "algorithm": text}
    example = exercise(spec, variants=variants)
    assert len({str(grader.variant(example, str(n)).spec.given) for n in range(20)}) == 20
