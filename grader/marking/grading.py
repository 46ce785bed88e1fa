"""Grades one sheet: follow, diagnose, score, and decide whether a person should look."""

from collections.abc import Sequence
from dataclasses import replace

from grader.engine.answers import Sheet
from grader.engine.prose import Text, some_of
from grader.engine.solving import UnsolvableError
from grader.marking import doubts, score
from grader.marking.coarseness import at_own_precision
from grader.marking.invention import looks_invented
from grader.marking.misconceptions import LEAST_STEPS, Explanation, Search, step_of
from grader.marking.mistakes import COARSE, Mistake, Slips, slip
from grader.marking.paths import Path, best_path
from grader.marking.reference import Reference, reference_for
from grader.marking.results import Result
from grader.marking.verdicts import ACCEPTED
from grader.specs.exercise import Exercise


def grade(exercise: Exercise, sheet: Sheet) -> Result:
    reference = reference_for(exercise)
    if reference.choices and sheet.answers:
        return _grade_from_choices(reference, sheet)
    return _Grading(reference, sheet).result()


def _grade_from_choices(example: Reference, sheet: Sheet) -> Result:
    """Where students pick some givens, each has a key of their own."""
    chosen = {
        id: answer.value
        for id in example.choices
        if (answer := sheet.answers.get(id)) and answer.value is not None
    }
    if absent := [id for id in example.choices if id not in chosen]:
        doubt = Text("The work cannot be followed without the chosen values {ids}.", ids=absent)
        return Result(example.exercise, sheet, doubts=[*sheet.doubts, doubt])
    try:
        reference = Reference(replace(example.exercise, chosen=chosen))
    except UnsolvableError:
        doubt = Text("The exercise cannot be solved from the chosen initial values.")
        return Result(example.exercise, sheet, doubts=[*sheet.doubts, doubt])
    result = _Grading(reference, sheet).result()
    if example.calculated - reference.calculated:
        return replace(result, doubts=[*result.doubts, doubts.NOTHING_TO_LEARN])
    return result


class _Grading:
    def __init__(self, reference: Reference, sheet: Sheet) -> None:
        self.reference = reference
        self.sheet = sheet
        task = reference.task(sheet)
        self.miscopied = doubts.miscopied_givens(task) if sheet.givens else {}
        self.plain = best_path(reference, task)
        self.mistakes: list[Mistake] = []
        self.coarse: str | None = None  # the value that pays for rounding too coarsely
        self.explanation: Explanation | None = None

    def result(self) -> Result:
        if self.plain.faults:
            self._settle_precision()
            self._find_misconceptions()
        own = self.explanation.path if self.explanation else self.plain
        marked, invented = self._score(own)
        reasons = [
            *self.sheet.doubts,
            *doubts.about_reading(self.plain),
            *doubts.about_givens(self.miscopied),
            *([doubts.INVENTED] if invented else doubts.about_following(own)),
            *doubts.about_length(self.reference, own, marked.steps),
        ]
        notes = list(self.sheet.notes)
        if self.miscopied:
            notes.append(
                Text(
                    "Copied otherwise than in the exercise: {ids}.",
                    ids=some_of(self.miscopied),
                )
            )
        self.mistakes.sort(key=lambda each: (each.kind == "slip", each.faults[0].line.index))
        exercise = self.reference.exercise
        return Result(
            exercise,
            self.sheet,
            self.plain,
            self.mistakes,
            marked.items,
            marked.total,
            reasons,
            notes,
        )

    def _settle_precision(self) -> None:
        if coarse := at_own_precision(self.reference, self.plain):
            short = [
                wrong
                for wrong in self.plain.judge.wrong
                if not wrong.kept_old
                and (now := coarse.by_id.get(wrong.line.id))
                and now.verdict in ACCEPTED
            ]
            if short:
                self.plain = coarse
                self.coarse = next((each.line.id for each in short if each.scored), None)
                self.mistakes.append(slip(COARSE, short))

    def _find_misconceptions(self) -> None:
        if len({step_of(fault.line) for fault in self.plain.faults}) < LEAST_STEPS:
            return
        search = Search(self.reference, self.plain)
        explanations = search.best()
        # Among invented numbers some rule always fits a few by luck.
        if explanations and not self._looks_invented(explanations[0].path):
            self.explanation = explanations[0]
            self.mistakes += _misconceptions(search, explanations)

    def _looks_invented(self, path: Path) -> bool:
        marked = score.by_skill(self.reference, path)
        return looks_invented(marked, self.reference, path, lone_slip=False)

    def _score(self, own: Path) -> tuple[score.Score, bool]:
        """The score, and whether the numbers look invented. Slips are diagnosed on the way."""
        reference, plain = self.reference, self.plain
        marked = under_rule = score.by_skill(reference, plain, coarse=self.coarse)
        if self.explanation:
            right = {each.line.id for each in plain.judgements if each.verdict in ACCEPTED}
            under_rule = score.by_skill(reference, own, right, self.coarse)
        explained = set(self.explanation.explained) if self.explanation else set()
        if faults := [fault for fault in plain.faults if fault not in explained]:
            slips = Slips(reference, plain, self.miscopied)
            self.mistakes += slips.behind(faults, seek_causes=not own.is_mostly_wrong)
        lone = self._lone_slip(marked)
        invented = not self.explanation and looks_invented(
            marked, reference, plain, lone_slip=lone is not None
        )
        if lone and not invented:
            score.limit_one_slip(marked, reference, lone)
        score.scale_short_work(marked, reference)
        if self.explanation:
            score.scale_short_work(under_rule, reference)
            kept = (1 - reference.exercise.spec.marking.misconception) ** len(own.rules)
            reason = Text("A wrong rule is charged once; the rest was marked under that rule.")
            under_rule.adjust("misconception", under_rule.total * kept, reason)
            marked = max(marked, under_rule, key=lambda each: each.total)
        if invented and marked.total > (most := score.MOST_WITHOUT_CALCULATION):
            marked.adjust("no_calculation", most, Text("Too little sound calculation is shown."))
        return marked, invented

    def _lone_slip(self, marked: score.Score) -> Mistake | None:
        if not self.mistakes or self.explanation:
            return None
        if self.coarse:
            return self.mistakes[0] if len(self.mistakes) == 1 else None
        lost = {judgement for tally in marked.tallies.values() for _, judgement in tally.lost}
        charged = [each for each in self.mistakes if not lost.isdisjoint(each.faults)]
        if len(charged) == 1 and len({step_of(fault.line) for fault in charged[0].faults}) == 1:
            return charged[0]
        return None


def _misconceptions(search: Search, explanations: Sequence[Explanation]) -> list[Mistake]:
    """One mistake for each code. Those that are not in every explanation are rivals."""
    rules = {rule.code: (rule, each) for each in reversed(explanations) for rule in each.path.rules}
    uncertain = {
        code: rule
        for code, (rule, _) in rules.items()
        if not all(any(r.code == code for r in each.path.rules) for each in explanations)
    }
    return [
        Mistake(
            "misconception",
            code,
            rule.description,
            search.faults_of(rule, each),
            [
                other.description
                for other in uncertain.values()
                if code in uncertain and other is not rule
            ],
        )
        for code, (rule, each) in reversed(rules.items())
    ]
