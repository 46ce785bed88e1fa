"""Advice on ties and close decisions, as far as an asked value depends on them."""

from collections.abc import Iterator, Sequence

from grader.advice import Advice, sentences
from grader.advice.naming import value_names
from grader.advice.relevance import changes_an_answer
from grader.authoring import workload
from grader.engine.decisions import Comparison, Step
from grader.engine.events import Event
from grader.engine.expressions import Value
from grader.engine.prose import Text
from grader.engine.ranking import Best
from grader.engine.solving import UnsolvableError, solve
from grader.specs.exercise import Exercise

EVENTS_TO_TRY = 5_000  # over all the runs that turn one decision each

_AT_THRESHOLD = Text(
    "A value lies exactly on the threshold, so the result depends on a convention that students"
    " often get wrong."
)
_EQUAL_SIDES = Text(
    "The two sides of a condition are equal, so the result depends on whether it allows equality."
)
_TIE_BY_RULE = Text("There is a tie, so the result depends on the rule for ties.")
_OPEN_TIE = Text(
    "There is a tie. Each of the tied choices is accepted, so right work may differ from the key."
)
_CLOSE = Text(
    "Two numbers are so close that rounding can change a decision. Ask for more digits, or change"
    " the numbers."
)


def about_decisions(exercise: Exercise) -> Iterator[Advice]:
    groups: dict[tuple[str, Text], list[Event]] = {}
    for event, _, is_a_tie in decisions_in_doubt(exercise):
        kind = _kind_of_tie(event) if is_a_tie else ("close_decision", _CLOSE)
        groups.setdefault(kind, []).append(event)
    for (code, cause), events in groups.items():
        where = Text("See {places}.", places=value_names(exercise.form, events))
        yield Advice(code, sentences(cause, where), [event.id for event in events])


def decisions_in_doubt(exercise: Exercise) -> list[workload.Doubt]:
    """One that is not asked counts if another outcome changes an answer, or if it was not tried."""
    found, tries = [], EVENTS_TO_TRY // len(exercise.key.events)
    for doubt in workload.doubts(exercise.key, exercise.precision):
        event = doubt.event
        others = [outcome for outcome in doubt.outcomes if outcome != event.result]
        tries -= 0 if event.asked else len(others)
        if event.asked or tries < 0 or not others or _matters(exercise, event, others):
            found.append(doubt)
    return found


def _matters(exercise: Exercise, event: Event, outcomes: Sequence[Value]) -> bool:
    most = 2 * len(exercise.key.events)
    choices = ({**(exercise.chosen or {}), event.id: outcome} for outcome in outcomes)
    runs = (solve(exercise.procedure, exercise.asks_line, chosen, most) for chosen in choices)
    try:
        return any(changes_an_answer(exercise, run) for run in runs)
    except UnsolvableError:
        return True


def _kind_of_tie(event: Event) -> tuple[str, Text]:
    decision = event.line.expr
    if isinstance(decision, Step):
        return "at_zero", _EQUAL_SIDES if isinstance(decision, Comparison) else _AT_THRESHOLD
    is_open = isinstance(decision, Best) and decision.ties == "any"
    return "tie", _OPEN_TIE if is_open else _TIE_BY_RULE
