import re
from contextlib import suppress

import pytest

import grader
from grader.authoring.continuing import continued
from grader.specs.loading import bundled
from tests.sheets import lecture


def values(trace):
    return {event.id: event.value for event in trace.events}


def test_the_work_goes_on_from_a_slip():
    exercise = lecture()
    trace, result = continued(exercise, {"1.2.w1": "-2"})
    assert values(trace)["1.3.s"] == "1"  # 2 + 3·(−2) + 5·1
    assert values(grader.solve(exercise))["1.2.w1"] == "-1"
    assert [mistake.at for mistake in result.mistakes] == [["1.2.w1"]]
    assert result.score == grader.grade(exercise, values(trace)).score
    text = grader.render(trace, "text", "en")
    assert "The student wrote: w₁ = −2" in text
    assert "The work above gives: w₁ = −1" in text
    assert f"The score is {round(result.score * 100, 1):g} out of 100." in text


def test_a_decision_turns_the_work():
    trace, _ = continued(lecture(), {"1.2.y": "-1"})
    assert values(trace)["1.2.w1"] == "2"
    trace, _ = continued(lecture(), {"1.stop": "yes"})
    assert "2.1.s" not in values(trace)


def test_values_are_read_as_on_a_sheet():
    trace, _ = continued(lecture(), {"1.2.w": "[0,5; 2]"}, "pl")
    assert (values(trace)["1.2.w1"], values(trace)["1.2.w2"]) == ("0.5", "2")


@pytest.mark.parametrize("name", bundled())
def test_any_kind_of_value_may_be_given(name):
    exercise = grader.load(name)
    shown = {id(item) for _, item in exercise.key.story}
    events = [event for event in exercise.key.events if id(event.line) in shown]
    for event in {event.kind: event for event in reversed(events)}.values():
        right = event.value if isinstance(event.value, str) else f"[{'; '.join(event.value)}]"
        assert continued(exercise, {event.id: right}, "en").result.score == 1
        for wrong in event.line.cell.labels[:4] or ["-7"]:
            with suppress(grader.InputError):  # such as a negative variance
                assert "▶" in grader.render(continued(exercise, {event.id: wrong}).trace, "text")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"1.2.ww1": "1"}, "there is no value '1.2.ww1'; did you mean '1.2.w1'?"),
        ({"1.9.s": "1"}, "ids look like 1.1.s"),
        ({"9.1.s": "1"}, "this work has no 9.1.s"),
        ({"1.2.s": "abc"}, "'abc' cannot be read: it is not a number"),
        ({"1.2.s": "-"}, "the value is missing"),
        ({"1.stop": "maybe"}, "one of: yes, no"),
        ({"1.2.w": "[1; 2]", "1.2.w1": "3"}, "two values"),
    ],
)
def test_refusals(given, message):
    with pytest.raises(grader.InputError, match=re.escape(message)):
        continued(lecture(), given)


def test_no_round_goes_past_the_limit():
    trace, result = continued(grader.load("perceptron/xor"), {"3.stop": "no"})
    assert ("4.1.s" in values(trace), result.score) == (False, 1)


def test_work_that_cannot_go_on_is_refused():
    with pytest.raises(grader.InputError, match="cannot go on"):
        continued(grader.load("gaussian_bayes/curved"), {"class.1.det": "0"})
