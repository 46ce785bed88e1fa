import pytest

from grader.engine.decisions import NO, YES, Step, Unchanged, Within
from grader.engine.expressions import Given, constant, terms_of, total
from grader.engine.numbers import Number
from grader.engine.ranking import Best


@pytest.mark.parametrize("stray", [bool, lambda s: s > 0, lambda s: s == 0, lambda s: s != s])
def test_a_procedure_cannot_branch_on_a_quantity(stray):
    with pytest.raises(TypeError, match=r"tape\.choose"):
        stray(constant(1) + constant(2))


def test_replacing_a_node_leaves_the_original_tree_alone():
    x = constant(3)
    tree = abs(constant(1) - x * constant(2)) ** 2 / constant(5)
    assert tree.replacing({x: constant(1)}).evaluate({}) == Number(1, 5)
    assert tree.evaluate({}) == 5


@pytest.mark.parametrize(
    ("span", "outcomes"),
    [
        ((2, 3), "+"),
        ((1, 1), "0"),
        ((-3, -2), "-"),
        ((1, 2), "+0"),
        ((-2, 0), "0-"),
        ((-2, 2), "+0-"),
    ],
)
def test_a_step_over_a_range(span, outcomes):
    step = Step(constant(0), ("+", "0", "-"), Number(1))
    assert "".join(step.possible([tuple(map(Number, span))])) == outcomes


def test_values_that_differ_only_by_inexactness_tie():
    almost = Given(Number(2) + Number(1, 10**35))
    assert Best([("a", almost), ("b", constant(2)), ("c", constant(3))], "any").outcomes({}) == (
        "a",
        "b",
    )


@pytest.mark.parametrize(
    ("error", "tolerance", "stops"), [(0, 0, YES), (1, 0, NO), (2, 2, NO), (1, 2, YES)]
)
def test_an_error_stops_the_run_at_zero_or_below_the_tolerance(error, tolerance, stops):
    assert Within(constant(error), Number(tolerance)).outcomes({}) == (stops,)


def test_one_changed_pair_is_a_change():
    same, changed = (constant(1), constant(1)), (constant(1), constant(2))
    assert Unchanged([same, same]).outcomes({}) == (YES,)
    assert Unchanged([same, changed]).outcomes({}) == (NO,)


def test_the_terms_of_a_sum_come_without_their_signs():
    terms = terms_of(constant(5) - constant(3) + constant(2))
    assert [term.evaluate({}) for term in terms] == [5, 3, 2]


def test_a_sum_of_no_terms_is_written_as_the_number_zero():
    assert (type(total([])), total([]).evaluate({})) == (Given, 0)
