"""A simulated student's wrong rule is named, and none is invented."""

from tests.simulated import trials

SEED = 1


def test_a_wrong_rule_that_shows_twice_is_named():
    figure = trials.wrong_rule_named(SEED, 128)
    assert figure.rate >= 0.95, str(figure)


def test_two_wrong_rules_are_both_named():
    # The floor is lower than for one rule: another rule alone may explain the pair's numbers.
    figure = trials.pair_of_rules_named(SEED, 50)
    assert figure.rate >= 0.9, str(figure)


def test_a_lone_slip_is_not_called_a_misconception():
    figure = trials.lone_slip_is_no_misconception(SEED, 150)
    assert figure.rate >= 0.98, str(figure)


def test_one_reversed_update_is_not_called_a_misconception():
    figure = trials.one_reversed_update_is_no_misconception(SEED, 100)
    assert figure.rate >= 0.98, str(figure)
