"""Which of a sheet's due values earn credit, skill by skill."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from grader.engine.events import Line, Sort
from grader.engine.expressions import Given
from grader.marking.paths import Path
from grader.marking.reference import Reference
from grader.marking.trivial import made_trivial, took_calculation
from grader.marking.verdicts import Judgement, Verdict

# Fewer wrong numbers than this may well be slips, whatever their share.
MANY_WRONG = 4


class Loss(Enum):
    """Why a due value earns nothing."""

    WRONG = auto()
    MISSING = auto()
    UNREADABLE = auto()
    TRIVIAL = auto()  # a mistake reduced it to a zero, a constant or a copy


_LOSSES: Mapping[Verdict | None, Loss] = {
    Verdict.WRONG: Loss.WRONG,
    Verdict.MISSING: Loss.MISSING,
    Verdict.UNREADABLE: Loss.UNREADABLE,
}


@dataclass(slots=True)
class Tally:
    earned: list[Judgement] = field(default_factory=list)
    lost: list[tuple[Loss, Judgement]] = field(default_factory=list)

    @property
    def due(self) -> int:
        return len(self.earned) + len(self.lost)


class Credit:
    """A tally for each skill. The `excused` values count as accepted, whatever their verdict."""

    def __init__(self, reference: Reference, path: Path, excused: Container[str] = ()) -> None:
        self.reference = reference
        self.path = path
        self.trivial = made_trivial(reference, path)
        self.excused = excused
        self.tallies: Mapping[str, Tally] = self._tallies()

    def _tallies(self) -> Mapping[str, Tally]:
        found, trivial = {skill: Tally() for skill in self.reference.due}, self.trivial
        exercise = self.reference.exercise
        for judgement in self.path.judgements:
            verdict, skill = judgement.verdict, judgement.line.cell.kind.skill
            if exercise.parts:
                skill = exercise.skill_of(judgement.line.cell, judgement.line.id)
            if not judgement.scored or skill is None:
                continue
            loss = None
            if verdict in _LOSSES:
                loss = None if judgement.line.id in self.excused else _LOSSES[verdict]
            elif judgement in trivial:
                loss = Loss.TRIVIAL
            if loss is None and (judgement.copy or verdict is None):
                continue
            tally = found.get(skill) or found.setdefault(skill, Tally())
            if loss:
                tally.lost.append((loss, judgement))
            else:
                tally.earned.append(judgement)
        for judgement in _unasked_with_effect(self.reference, self.path):
            largest = max(found.values(), key=lambda tally: tally.due)
            own = found.get(judgement.line.cell.kind.skill or "", largest)
            own.lost.append((Loss.WRONG, judgement))
        return found

    @cached_property
    def lost(self) -> Mapping[str, Loss]:
        """Why each value that earns nothing does not, by its id."""
        return {each.line.id: loss for tally in self.tallies.values() for loss, each in tally.lost}

    @cached_property
    def without_working(self) -> Set[Judgement]:
        """The values for which most of the asked numbers that they come from are missing."""
        if Loss.MISSING not in self.lost.values():
            return frozenset()
        found = set()
        shown: list[int] = []  # for each line: 1 if its numbers are there, −1 if they are missing
        for judgement in self.path.judge.judgements:
            grounds = [shown[ground.index] for ground in _grounds_of(judgement.line)]
            if sum(grounds) < 0:
                found.add(judgement)
            if _is_calculated(judgement) and judgement.verdict is not None and not judgement.copy:
                shown.append(-1 if judgement.verdict is Verdict.MISSING else 1)
            elif _is_calculated(judgement):
                shown.append(max(filter(None, grounds), default=0))
            else:
                shown.append((sum(grounds) > 0) - (sum(grounds) < 0))
        # On a sheet without any number, even a choice among the givens may be a guess.
        return set(self.path.judgements) if -1 in shown and 1 not in shown else found

    @property
    def earning(self) -> Iterator[Judgement]:
        return (each for tally in self.tallies.values() for each in tally.earned)

    def is_mostly_wrong(self, blank: Container[Judgement] = ()) -> bool:
        """Whether many numbers are wrong: two thirds of all, or half of those of a core skill.

        The `blank` values count as not written.
        """
        tallies = self._by_the_models_skills() if self.reference.exercise.parts else self.tallies
        counts = {name: _wrong_and_sound(tally, blank) for name, tally in tallies.items()}
        wrong, sound = (sum(count[side] for count in counts.values()) for side in (0, 1))
        skills = self.reference.exercise.model.skills
        core = [counts[each.name] for each in skills if each.core and each.name in counts]
        return wrong >= max(MANY_WRONG, 2 * sound) or any(
            wrong >= max(MANY_WRONG, sound) for wrong, sound in core or counts.values()
        )

    def _by_the_models_skills(self) -> Mapping[str, Tally]:
        """One part that went wrong says nothing against the others."""
        found: dict[str, Tally] = defaultdict(Tally)
        for tally in self.tallies.values():
            for judgement in tally.earned:
                found[judgement.line.cell.kind.skill or ""].earned.append(judgement)
            for loss, judgement in tally.lost:
                found[judgement.line.cell.kind.skill or ""].lost.append((loss, judgement))
        return found

    def lacks_calculation(self, *, from_the_givens: bool) -> bool:
        """Whether numbers that count are written, and none that earns credit took calculation.

        One that follows only from the student's wrong numbers is not `from_the_givens`.
        """
        written = (
            each for each in self.path.judgements if each.scored and each.written is not None
        )
        sound = (each for each in self.earning if each.written and not each.only_equals_key)
        if from_the_givens:
            sound = (
                each for each in sound if self.reference.has_value_of(each) or _has_a_given(each)
            )
        return any(map(_is_calculated, written)) and not any(map(took_calculation, sound))


def _has_a_given(judgement: Judgement) -> bool:
    """A line that takes no earlier value rests on the givens too, as a count does."""
    line = judgement.line
    return not line.inputs or any(type(node) is Given and node.symbol for node in line.expr.nodes())


def _is_calculated(judgement: Judgement) -> bool:
    return judgement.line.cell.kind.sort in (Sort.NUMBER, Sort.EQUATION)


def _grounds_of(line: Line) -> Iterable[Line]:
    """Its inputs. One without any, such as a vote, comes from the choice that its step made."""
    after = line.after
    if line.inputs or after is None or after.place[: len(line.place)] != line.place:
        return line.inputs
    return (after,)


def _wrong_and_sound(tally: Tally, blank: Container[Judgement]) -> tuple[int, int]:
    """Counts written numbers. One that merely equals the key, and does not follow, is not sound."""
    wrong = [each for loss, each in tally.lost if loss is Loss.WRONG and each.scored]
    wrong += [each for each in tally.earned if each.only_equals_key]
    sound = [each for each in tally.earned if not each.only_equals_key]
    return (
        sum(_is_calculated(each) and each not in blank for each in wrong),
        sum(map(_is_calculated, sound)),
    )


def _unasked_with_effect(reference: Reference, path: Path) -> Iterable[Judgement]:
    """Wrong values that were not asked for, but that changed what was."""
    unasked = [wrong for wrong in path.judge.wrong if not wrong.asked and path.was_carried(wrong)]
    if not unasked:
        return ()
    key = reference.exercise.key.by_id
    changed = [
        j.line.index for j in path.judgements if j.scored and j.verdict is Verdict.FOLLOW_THROUGH
    ]
    if any(event.asked and id not in path.by_id for id, event in key.items()):
        changed.append(len(path.judgements))
    return [wrong for wrong in unasked if changed and wrong.line.index < max(changed)]
