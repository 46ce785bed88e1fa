"""An algorithm that has been checked against the shapes of its givens.

That is most of the work of loading a spec. So it is kept, for variants and for other specs that
differ only in their numbers.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from grader.engine.forms import Form
from grader.engine.prose import own_words
from grader.engine.ranking import Ties
from grader.engine.solving import UnsolvableError
from grader.errors import Message
from grader.models.custom.analysis import Outcome
from grader.models.custom.arrays import Shape, described
from grader.models.custom.counters import Counters
from grader.models.custom.form import form_without_givens, with_givens
from grader.models.custom.formulas import LOCAL
from grader.models.custom.givens import Givens
from grader.models.custom.limits import AlgorithmError, Budget
from grader.models.custom.printing import Printer
from grader.models.custom.program import Program
from grader.models.custom.replacements import replacements_in
from grader.models.custom.running import Algorithm, line_path
from grader.models.custom.spec import CustomSpec, shape_of
from grader.models.custom.survey import Findings, Written, find_rows, survey
from grader.models.custom.tree import Loop, Target, formulas_in
from grader.models.custom.usual_mistakes import usual_mistakes
from grader.models.custom.variables import variables_of
from grader.models.model import WrongRule

_TURNS_TO_CHECK = 2  # of a `while`, under a wrong rule


@dataclass
class _Kept:
    compiled: "Compiled | None" = None


def compiled_for(spec: CustomSpec) -> tuple["Compiled", Givens]:
    """Raises UnsolvableError, with the path of the line to blame."""
    settings = tuple((name, tuple(words)) for name, words in spec.settings.items())
    rules = tuple((code, each.says, each.instead) for code, each in spec.wrong.items())
    program, own_rules = _read(
        spec.algorithm, settings, tuple(spec.given), spec.ties, spec.max_rounds, rules
    )
    labels = tuple((name, tuple(words)) for name, words in spec.labels.items())
    kept = _kept(program, tuple(map(shape_of, spec.given.values())), labels)
    compiled, givens = kept.compiled, Givens(program, spec)
    if compiled is None or not compiled.fits(givens):
        compiled = kept.compiled = Compiled(program, own_rules, spec, givens)
    return compiled, givens


@lru_cache(maxsize=64)
def _read(
    text: str,
    settings: Iterable[tuple[str, Sequence[str]]],
    givens: Sequence[str],
    ties: Ties,
    most_turns: int,
    rules: Iterable[tuple[str, str, str]],
) -> tuple[Program, Sequence[WrongRule]]:
    with _blaming("algorithm"):
        program = Program(text, dict(settings), givens, ties, most_turns)
    return program, [rule for each in rules if (rule := _rule(program, *each)).changes]


def _rule(program: Program, code: str, says: str, instead: str) -> WrongRule:
    with _blaming("wrong", code, "instead"):
        formulas = replacements_in(instead, program)
    part = " ".join(sorted(target.name for target in formulas))
    return WrongRule(code, part, own_words(says), formulas)


@lru_cache(maxsize=16)
def _kept(*_: object) -> _Kept:
    return _Kept()


class Compiled:
    """Raises UnsolvableError, with the path of the line to blame."""

    def __init__(
        self, program: Program, rules: Sequence[WrongRule], spec: CustomSpec, givens: Givens
    ) -> None:
        self.program = program
        self._numbers = givens.numbers
        with _blaming("algorithm"):
            self.found = self._surveyed(givens)
            written = [note for note in self.found.notes if isinstance(note, Written)]
            if all(note.target.is_hidden for note in written):
                raise AlgorithmError(
                    Message(
                        "no line assigns a value that rests on the givens, so nothing can be "
                        "asked; put the numbers under given, and use names that do not start "
                        "with _"
                    )
                )
            self.variables = variables_of(self.program, written, spec.labels)
        self.counters = Counters(self.program, self.found, set(spec.given))
        self._shapes: Mapping[Target, Shape] = {
            target: self.found.shapes.get(target.formula, ())
            for target in self.variables
            if target.formula not in self.found.varying
        }
        budget = Budget()  # one for all the rules, so that loading stays quick
        if not spec.has_tested_rules:
            for rule in rules:
                self._check(rule, givens, budget)
        self._own_rules = rules

    def fits(self, givens: Givens) -> bool:
        """Whether givens of the same shapes would have led to the same findings."""
        return all(givens.numbers[name] == self._numbers[name] for name in self.found.deciding)

    def procedure(self, givens: Givens) -> Algorithm:
        return Algorithm(self.program, self.variables, self._shapes, givens)

    def form(self, givens: Givens) -> Form:
        found = self.findings(givens)
        return with_givens(*(self._form if found is self.found else self._form_of(found)), givens)

    def findings(self, givens: Givens) -> Findings:
        """A variant's givens may pick other entries than the example's."""
        with _blaming("algorithm"):
            if not self.fits(givens):
                return self._surveyed(givens)
            find_rows(self.program, givens, self.found)
            return self.found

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

    @cached_property
    def _form(self) -> tuple[Form, Sequence[Loop | None]]:
        return self._form_of(self.found)

    def _form_of(self, found: Findings) -> tuple[Form, Sequence[Loop | None]]:
        return form_without_givens(found, self.variables, self.counters)

    def _surveyed(self, givens: Givens) -> Findings:
        return survey(self.program, givens, {}, Budget(), self.program.most_turns)

    def _check(self, rule: WrongRule, givens: Givens, budget: Budget) -> None:
        formulas: Mapping[Any, Any] = rule.changes
        with _blaming("wrong", rule.code, "instead"):
            try:
                found = survey(self.program, givens, formulas, budget, _TURNS_TO_CHECK)
            except AlgorithmError as error:
                raise AlgorithmError(
                    Message(
                        "with it, at line {line} of the algorithm, {error}",
                        line=error.line,
                        error=str(error),
                    )
                ) from error
            self.found.deciding |= found.deciding
            for target, formula in formulas.items():
                own, right = found.shapes.get(formula, ()), self._shapes.get(target, ())
                if own and own != right and target in self._shapes:
                    raise AlgorithmError(
                        Message(
                            "it makes {text} {shape}, but in the algorithm that is {other}; "
                            "give it the same shape",
                            text=target.text,
                            shape=described(own),
                            other=described(right),
                        )
                    )


@contextmanager
def _blaming(*path: str) -> Iterator[None]:
    try:
        yield
    except AlgorithmError as error:
        raise UnsolvableError(str(error), line_path(error.line, *path)) from error
