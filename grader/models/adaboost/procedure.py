"""AdaBoost: each round picks a weak classifier, and gives its mistakes more weight."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from grader.engine.decisions import NONE, Step
from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import EXP, LN, SQRT, Call, Expr, Sum, Symbol, constant, total
from grader.engine.numbers import HALF, Number
from grader.engine.prose import Text
from grader.engine.ranking import Best
from grader.engine.tape import Tape
from grader.errors import Message
from grader.models.adaboost.picture import final_picture, weight_picture
from grader.models.adaboost.spec import AdaBoostSpec, Weak
from grader.models.model import Skill
from grader.models.parts.arrays import Quantities, given_vector, show_array, vector_cells
from grader.models.parts.choosing import Chooser
from grader.models.parts.points import CLASS_ALIASES

SKILLS = (
    Skill("errors", Text("Weighted errors"), 30, core=True),
    Skill("choices", Text("Choice of classifiers"), 10),
    Skill("votes", Text("Votes"), 25, core=True),
    Skill("weights", Text("Weights of the samples"), 35, core=True),
    Skill("decisions", Text("Predictions"), 10),
)

W, U, H, J = (Symbol(letter, key=letter) for letter in "wuhj")
EPSILON, ALPHA = Symbol("ε", key="error"), Symbol("α", key="alpha")
ERROR = Cell(
    "error", Kind("error", Text("weighted error"), "errors", least=0), EPSILON, ("e", "err")
)
VOTE = Cell("alpha", Kind("alpha", Text("weight of the classifier"), "votes"), ALPHA)
Z = Cell("Z", Kind("normaliser", Text("normalising sum"), "weights", least=0), Symbol("Z", key="Z"))
SCORE = Cell("f", Kind("score", Text("weighted vote"), "votes"), Symbol("f", key="f"))
TRAINING_ERROR = Cell(
    "training_error",
    Kind("training_error", Text("training error"), "decisions", least=0, most=1),
    Symbol("E", key="training_error"),
)
_RAW = Kind("raw_weight", Text("weight before normalising"), "weights", least=0)
_WEIGHT = Kind("weight", Text("new weight"), "weights", least=0)
_CHOICE = Kind("classifier", Text("chosen classifier"), "choices", Sort.DECISION)
_CLASS = Kind("decision", Text("class"), "decisions", Sort.DECISION)


class Member(NamedTuple):
    """One round's classifier, with its error and its vote."""

    weak: Weak
    error: Expr
    alpha: Expr


class AdaBoost(Chooser):
    def __init__(self, spec: AdaBoostSpec) -> None:
        self.spec = spec
        self.ties = spec.ties
        self.is_halved = spec.alpha == "half_log"
        self.first_weights = spec.weights or [Number(1, spec.size)] * spec.size
        self.raw_cells = vector_cells("u", _RAW, U, spec.size)
        self.weight_cells = vector_cells("w", _WEIGHT, W, spec.size, ("D", "weights"))
        self.choice = Cell("classifier", _CHOICE, labels=tuple(each.name for each in spec.weak))
        self.answer = Cell("class", _CLASS, None, CLASS_ALIASES, (*spec.classes, NONE))

    def run(self, tape: Tape) -> None:
        w: Quantities = given_vector(self.first_weights, W)
        members: list[Member] = []
        for number in tape.rounds(self.spec.round_count):
            weak, error = self.pick(tape, number, w)
            tape.require_positive(error * (1 - error), (), _no_vote(weak))
            alpha = tape.record(VOTE, self.vote(error), name=ALPHA.numbered(number))
            members.append(Member(weak, error, alpha))
            w = self.reweigh(tape, w, members)
            tape.draw(weight_picture, self.spec, w, weak)
        self.decide(tape, members)

    def pick(self, tape: Tape, number: int, w: Quantities) -> tuple[Weak, Expr]:
        spec = self.spec
        if not spec.has_a_choice:
            tape.at(number)
            weak = spec.weak[(number - 1) % len(spec.weak)]
            return weak, tape.record(ERROR, self.error(weak, w))
        errors = [tape.record(ERROR, self.error(weak, w)) for weak in tape.rows(spec.weak, number)]
        tape.at(number)
        position = self.choice.labels.index(tape.choose(self.choice, self.best(errors)).outcome)
        return spec.weak[position], errors[position]

    def error(self, weak: Weak, w: Quantities) -> Expr:
        terms = tuple(w[t] for t in sorted(weak.wrong))
        return Sum(terms) if terms else constant(0)

    def best(self, errors: Quantities) -> Best:
        if self.spec.choose == "farthest_from_half":
            margins = [abs(error - HALF) for error in errors]
            return self.greatest(zip(self.choice.labels, margins, strict=True))
        return self.least(zip(self.choice.labels, errors, strict=True))

    def vote(self, error: Expr) -> Expr:
        logarithm = self.logarithm((1 - error) / error)
        return constant(1) / 2 * logarithm if self.is_halved else logarithm

    def logarithm(self, odds: Expr) -> Expr:
        return Call(LN, odds)

    def reweigh(self, tape: Tape, w: Quantities, members: Sequence[Member]) -> Quantities:
        member, twins = members[-1], self.twins(members)
        is_wrong = [t in member.weak.wrong for t in range(len(w))]
        formulas = [self.raw(*each, member) for each in zip(w, is_wrong, strict=True)]
        raw = _record_once(tape, self.raw_cells, formulas, twins, lambda t: None, U)
        z = tape.record(Z, total(raw), also=self.sum_by_error(member.error))

        def by_error(t: int) -> Expr | None:
            """The mistakes end with half of all the weight, unless the settings are mixed."""
            if self.sum_by_error(member.error) is None:
                return None
            return w[t] / (2 * (member.error if is_wrong[t] else 1 - member.error))

        formulas = [self.normalised(each, z) for each in raw]
        return _record_once(tape, self.weight_cells, formulas, twins, by_error, W)

    def twins(self, members: Sequence[Member]) -> list[int]:
        """For each sample, the first one whose weight has had the same history."""
        first: dict[object, int] = {}
        return [
            first.setdefault((weight, *(t in each.weak.wrong for each in members)), t)
            for t, weight in enumerate(self.first_weights)
        ]

    def raw(self, weight: Expr, is_wrong: bool, member: Member) -> Expr:
        updating = self.spec.updating
        if is_wrong:
            return weight if updating == "right_only" else weight * Call(EXP, member.alpha)
        if updating == "right_only":
            return weight * (member.error / (1 - member.error))
        return weight * Call(EXP, -member.alpha) if updating == "both" else weight

    def sum_by_error(self, error: Expr) -> Expr | None:
        """The usual short formula for Z, where there is one."""
        if self.spec.updating == "right_only":
            return 2 * error
        if self.is_halved != (self.spec.updating == "both"):
            return None
        return 2 * (Call(SQRT, error * (1 - error)) if self.is_halved else 1 - error)

    def normalised(self, raw: Expr, z: Expr) -> Expr:
        return raw / z

    def decide(self, tape: Tape, members: Sequence[Member]) -> None:
        spec = self.spec
        tape.draw(final_picture, spec, [(each.weak, each.alpha) for each in members])
        if spec.training_error:
            mistakes = 0
            for t, sign in enumerate(tape.rows(spec.signs, "vote")):
                outputs = [-sign if t in each.weak.wrong else sign for each in members]
                mistakes += self.classify(tape, members, outputs) != spec.classes[sign < 0]
            tape.at("final")
            tape.record(TRAINING_ERROR, constant(mistakes) / spec.size)
        for x in tape.rows(spec.classify or (), "classify"):
            self.classify(tape, members, [m.weak.stump.at(x) for m in members if m.weak.stump])

    def classify(self, tape: Tape, members: Sequence[Member], outputs: Iterable[int]) -> object:
        pairs = zip(members, outputs, strict=True)
        score = tape.record(SCORE, total(self.ballot(each.alpha, h) for each, h in pairs))
        first, second = self.spec.classes
        return tape.choose(self.answer, Step(score, (first, NONE, second))).outcome

    def ballot(self, alpha: Expr, output: int) -> Expr:
        return alpha if output > 0 else -alpha


def _record_once(
    tape: Tape,
    cells: Sequence[Cell],
    formulas: Quantities,
    twins: Sequence[int],
    shortcut: Callable[[int], Expr | None],
    name: Symbol,
) -> Quantities:
    """A weight that equals an earlier one repeats it, so that a slip in both is one slip."""
    lines: list[Expr] = []
    for t, (cell, formula, twin) in enumerate(zip(cells, formulas, twins, strict=True)):
        if twin < t:
            lines.append(tape.record(cell, lines[twin], replaces=lines[twin], also=formula))
        else:
            lines.append(tape.record(cell, formula, also=shortcut(t)))
    show_array(tape, name, [lines])
    return lines


def _no_vote(weak: Weak) -> str:
    return Message(
        "classifier {name} is right for all the samples or for none, so its α is infinite; "
        "change the samples or the classifiers",
        name=weak.name,
    )
