"""Small changes of one given that remove a tie, reveal a wrong rule or let the run converge."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from grader.advice import Advice, sentences
from grader.advice.decisions import decisions_in_doubt
from grader.advice.hidden_rules import hidden_rules
from grader.advice.naming import key_id, key_name
from grader.authoring import workload
from grader.authoring.moves import Moves
from grader.engine.events import spelled
from grader.engine.expressions import KeyPath, Value
from grader.engine.numbers import Number
from grader.engine.prose import Text
from grader.models.model import WrongRule
from grader.models.spec import Variants
from grader.specs.exercise import Exercise

MOST_SUGGESTIONS = 3
EVENTS_TO_SEARCH = 60_000  # over all the runs
NEAREST_VALUES = 4  # that are tried for each given


class _Change(NamedTuple):
    path: KeyPath
    old: Value
    new: Value
    exercise: Exercise


class _Faults(NamedTuple):
    unconverged: bool
    doubtful: int
    hidden: Mapping[str, WrongRule]

    @property
    def gravity(self) -> tuple[bool, int, int]:
        return self.unconverged, self.doubtful, len(self.hidden)


def suggestions(exercise: Exercise) -> Iterator[Advice]:
    """Those that mend the most come first, and among them those that keep the work's length."""
    faults, size = _faults(exercise), len(exercise.key.events)
    if not any(faults.gravity):
        return
    turned = workload.decisions_in_doubt(exercise.key, exercise.precision)
    runs = EVENTS_TO_SEARCH // (size * (1 + len(exercise.wrong_rules) + turned))
    tried = ((_faults(change.exercise), change) for change in islice(_nearby(exercise), runs))
    better = [(left, change) for left, change in tried if left.gravity < faults.gravity]
    better.sort(key=lambda each: (each[0].gravity, abs(len(each[1].exercise.key.events) - size)))
    best_by_given: dict[KeyPath, tuple[_Faults, _Change]] = {}
    for left, change in better:
        best_by_given.setdefault(change.path, (left, change))
    for left, (path, old, new, _) in islice(best_by_given.values(), MOST_SUGGESTIONS):
        key = key_name(exercise.spec, path)
        # As a spec has them, with a decimal point in every language.
        told = Text(
            "Try {new} in place of {old} ({key}).", new=spelled(new), old=spelled(old), key=key
        )
        yield Advice("suggestion", sentences(told, *_gains(faults, left)), [key_id(path)])


def _faults(exercise: Exercise) -> _Faults:
    doubtful = len(decisions_in_doubt(exercise))
    return _Faults(exercise.key.stopped_at_limit, doubtful, hidden_rules(exercise))


def _gains(before: _Faults, after: _Faults) -> Iterator[Text]:
    if after.unconverged < before.unconverged:
        yield Text("The algorithm then stops by its own rule.")
    if before.doubtful and not after.doubtful:
        yield Text("No decision is then tied or close.")
    elif after.doubtful < before.doubtful:
        yield Text(
            "The number of tied or close decisions then falls from {old} to {new}.",
            old=before.doubtful,
            new=after.doubtful,
        )
    for code, rule in before.hidden.items():
        if code not in after.hidden:
            yield Text("This mistake then shows: {reason}.", reason=rule.description)


def _nearby(exercise: Exercise) -> Iterator[_Change]:
    if exercise.model.variation is None:
        return
    wishes = exercise.spec.variants or Variants.model_construct(seed="")
    moves = Moves(exercise.spec, exercise.model.variation, wishes)
    most_events = 2 * len(exercise.key.events)
    for rank in range(NEAREST_VALUES):
        for paths, choices in moves.knobs:
            old = moves.example[paths[0]]
            for new in _nearest(old, choices)[rank : rank + 1]:
                if other := exercise.with_values(dict.fromkeys(paths, new), most_events):
                    yield _Change(paths[0], old, new, other)


def _nearest(old: Value, choices: Sequence[Value]) -> list[Value]:
    others = [choice for choice in choices if choice != old]
    return sorted(
        others,
        key=lambda new: (
            abs(new - old) if isinstance(new, Number) and isinstance(old, Number) else 0
        ),
    )
