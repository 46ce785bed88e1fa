"""An algorithm that has been checked against a spec's givens, and all that its variants share."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property

from grader.engine.forms import Form
from grader.engine.prose import own_words
from grader.engine.solving import UnsolvableError
from grader.models.custom.analysis import Outcome
from grader.models.custom.arrays import Shape, described
from grader.models.custom.counters import Counters
from grader.models.custom.form import form_of
from grader.models.custom.formulas import LOCAL
from grader.models.custom.givens import Givens
from grader.models.custom.limits import AlgorithmError, Budget
from grader.models.custom.printing import Printer
from grader.models.custom.program import Program
from grader.models.custom.replacements import replacements_in
from grader.models.custom.running import Algorithm, line_path
from grader.models.custom.spec import CustomSpec, Wrong
from grader.models.custom.survey import Findings, Written, survey
from grader.models.custom.tree import Target, formulas_in
from grader.models.custom.usual_mistakes import usual_mistakes
from grader.models.custom.variables import variables_of
from grader.models.model import WrongRule

_TURNS_TO_CHECK = 2  # of a `while`, under a wrong rule


class Compiled:
    """Raises UnsolvableError, with the path of the line to blame."""

    def __init__(self, spec: CustomSpec) -> None:
        self._example = spec
        with _blaming("algorithm"):
            self.program = Program(spec)
            self._givens = Givens(self.program, spec)
            self.found = self._surveyed(self._givens)
            written = [note for note in self.found.notes if isinstance(note, Written)]
            if all(note.target.is_hidden for note in written):
                raise AlgorithmError(
                    "no line assigns a value that rests on the givens, so nothing can be asked; "
                    "put the numbers under given, and use names that do not start with _"
                )
            self.variables = variables_of(self.program, written, spec.labels)
        self.counters = Counters(self.program, self.found, set(spec.given))
        self._shapes: Mapping[Target, Shape] = {
            target: self.found.shapes.get(target.formula, ())
            for target in self.variables
            if target.formula not in self.found.varying
        }
        budget = Budget()
        rules = [self._rule(code, each, budget) for code, each in spec.wrong.items()]
        self._own_rules = [rule for rule in rules if rule.changes]

    def procedure(self, spec: CustomSpec) -> Algorithm:
        return Algorithm(self.program, self.variables, self._shapes, self._givens_of(spec))

    def form(self, spec: CustomSpec) -> Form:
        givens, found = self.surveyed(spec)
        return form_of(found, self.variables, self.counters, givens)

    def surveyed(self, spec: CustomSpec) -> tuple[Givens, Findings]:
        """A variant's givens may pick other entries than the example's."""
        givens = self._givens_of(spec)
        if givens is self._givens:
            return givens, self.found
        with _blaming("algorithm"):
            return givens, self._surveyed(givens)

    @cached_property
    def wrong_rules(self) -> list[WrongRule]:
        taken = self.counters.used | set(map(self.counters.name_of, self.program.loops))
        # A mistaken term is printed without the comprehension around it, whose variables are free.
        free = {n for each in formulas_in(self.program.body) for n in each.names if LOCAL in n}
        taken |= {name.partition(LOCAL)[0] for name in free}
        printer = Printer(self.found, self.program.analysis.masks, taken)
        positions = [t.name for t, v in self.variables.items() if v.outcome is Outcome.POSITION]
        printer.shifts = dict.fromkeys([*free, *positions], 1) | self.counters.shifts
        return [*self._own_rules, *usual_mistakes(self.program, self.variables, printer)]

    def _givens_of(self, spec: CustomSpec) -> Givens:
        is_example = spec.given is self._example.given
        return self._givens if is_example else Givens(self.program, spec)

    def _surveyed(self, givens: Givens) -> Findings:
        return survey(self.program, givens, {}, Budget(), self.program.most_turns)

    def _rule(self, code: str, wrong: Wrong, budget: Budget) -> WrongRule:
        with _blaming("wrong", code, "instead"):
            formulas = replacements_in(wrong.instead, self.program)
            try:
                found = survey(self.program, self._givens, formulas, budget, _TURNS_TO_CHECK)
            except AlgorithmError as error:
                raise AlgorithmError(
                    f"with it, at line {error.line} of the algorithm, {error}"
                ) from error
            for target, formula in formulas.items():
                own, right = found.shapes.get(formula, ()), self._shapes.get(target, ())
                if own and own != right and target in self._shapes:
                    raise AlgorithmError(
                        f"it makes {target.text} {described(own)}, but in the algorithm that is "
                        f"{described(right)}; give it the same shape"
                    )
        part = " ".join(sorted(target.name for target in formulas))
        return WrongRule(code, part, own_words(wrong.says), formulas)


@contextmanager
def _blaming(*path: str) -> Iterator[None]:
    try:
        yield
    except AlgorithmError as error:
        raise UnsolvableError(str(error), line_path(error.line, *path)) from error
