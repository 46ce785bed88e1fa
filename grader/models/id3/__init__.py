"""ID3: level by level, split each node by the feature with the greatest gain H − Σ (nᵥ/n)·Hᵥ."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from grader.engine import numbers
from grader.engine.decisions import NO, YES, Settled
from grader.engine.events import Cell, Kind, Place, Sort
from grader.engine.expressions import (
    LN,
    LOG2,
    Call,
    Expr,
    Function,
    Symbol,
    constant,
    letter,
    total,
)
from grader.engine.forms import Axis, Block, Form
from grader.engine.prose import Formula, Statement, Text
from grader.engine.ranking import Best
from grader.engine.tape import Tape
from grader.models.id3 import tree
from grader.models.id3.spec import Id3Spec
from grader.models.id3.tree import Branch
from grader.models.model import Model, Skill, WrongRule
from grader.models.parts.arrays import vector_cells
from grader.models.parts.choosing import tie_convention
from grader.models.parts.rounds import AS_MANY_ROUNDS, stop_cell
from grader.models.variation import Variation

SKILLS = (
    Skill("entropies", Text("Entropies"), 45, core=True),
    Skill("gains", Text("Gains in information"), 35, core=True),
    Skill("splits", Text("Splits"), 20),
)

H, G = Symbol("H", key="entropy"), Symbol("G", key="gain")
_ENTROPY = Kind("entropy", Text("entropy"), "entropies", least=0)
ENTROPY = Cell("entropy", _ENTROPY, H, ("entropia", "энтропия"))
REMAINDER = Cell(
    "remainder",
    Kind("remainder", Text("weighted entropy"), "gains", asked=False),
    Symbol("R", key="remainder"),
)
GAIN = Cell("gain", Kind("gain", Text("information gain"), "gains"), G)
SPLIT_INFO = Cell(
    "split_info",
    Kind("split_info", Text("split information"), "entropies"),
    Symbol("I", key="split_info"),
)
RATIO = Cell("ratio", Kind("gain_ratio", Text("gain ratio"), "gains"), Symbol("GR", key="ratio"))
STOP = stop_cell("splits")
_FEATURE = Kind("split", Text("split by"), "splits", Sort.DECISION)
_0, _2 = constant(0), constant(2)
_LOG10 = Function("log₁₀", lambda value: numbers.ln(value) / numbers.ln(numbers.TEN))


def branch_cells(spec: Id3Spec) -> list[Cell]:
    def of_value(index: int) -> Callable[[Any], Symbol]:
        return lambda place: H._replace(of=(spec.values[place[1] - 1][index],))

    cells = vector_cells("h", _ENTROPY, H, max(map(len, spec.values[:-1])))
    return [replace(cell, symbol_at=of_value(index)) for index, cell in enumerate(cells)]


def feature_cell(spec: Id3Spec) -> Cell:
    return Cell("feature", _FEATURE, None, ("attribute", "cecha", "признак"), tuple(spec.features))


class Id3:
    def __init__(self, spec: Id3Spec) -> None:
        self.spec = spec
        self.branch_cells = branch_cells(spec)
        self.feature = feature_cell(spec)

    def run(self, tape: Tape) -> None:
        root = tree.root_of(self.spec)
        waiting = deque([root])
        for number in tape.rounds():
            node = waiting.popleft()
            self.split(tape, number, node)
            waiting += [child for child in node.children if child.can_split]
            if self.spec.most_nodes == 1:
                break
            if tape.stop(STOP, Settled(NO if waiting else YES)) or not waiting:
                break
        tape.draw(tree.drawn, root)

    def split(self, tape: Tape, number: int, node: Branch) -> None:
        spec = self.spec
        tape.at(number)
        tape.show(tree.described(node))
        entropy = self.entropy(tape, ENTROPY, self.class_counts(node))
        merits = []
        for column, name in enumerate(tape.rows(spec.features, number)):
            if (merit := self.merit(tape, node, column, entropy)) is not None:
                merits.append((name, merit))
        tape.at(number)
        best = tape.choose(self.feature, Best(merits, spec.ties, greatest=True))
        node.feature = str(best.outcome)
        children = node.by_value(spec.features.index(node.feature))
        node.children = [child for child in children if child.rows]
        for child in node.children:
            tape.show(tree.outcome(child))

    def merit(self, tape: Tape, node: Branch, column: int, entropy: Expr) -> Expr | None:
        """The feature's gain, or gain ratio. One that does not vary here is no candidate."""
        branches, has_ratio = node.by_value(column), self.spec.criterion == "gain_ratio"
        sizes = [len(branch.rows) for branch in branches]
        if max(sizes) == len(node.rows):
            tape.repeat(GAIN, _0)
            if has_ratio:
                tape.repeat(RATIO, _0)
            return None
        terms = []
        for cell, branch in zip(self.branch_cells, branches, strict=False):
            if branch.rows:
                own = self.entropy(tape, cell, branch.counts)
                terms.append(self.weight(len(branch.rows), sizes) * own)
            else:
                tape.repeat(cell, _0)
        remainder = tape.record(REMAINDER, total(terms))
        gain = tape.record(GAIN, self.gain(entropy, remainder))
        if not has_ratio:
            return gain
        return tape.record(RATIO, self.gain_ratio(gain, self.entropy(tape, SPLIT_INFO, sizes)))

    def entropy(self, tape: Tape, cell: Cell, counts: Sequence[int]) -> Expr:
        shares = [constant(count) / constant(sum(counts)) for count in counts if count]
        # Many calculators have no key for log₂.
        by_ln = total(-(share * (Call(LN, share) / Call(LN, _2))) for share in shares)
        return tape.record(cell, total(map(self.information, shares)), also=by_ln)

    def class_counts(self, node: Branch) -> Sequence[int]:
        return node.counts

    def information(self, share: Expr) -> Expr:
        """One term of an entropy."""
        return -(share * self.logarithm(share))

    def logarithm(self, share: Expr) -> Expr:
        return Call(LOG2, share)

    def weight(self, size: int, sizes: Sequence[int]) -> Expr:
        """Of the entropy of one branch among these."""
        return constant(size) / constant(sum(sizes))

    def gain(self, entropy: Expr, remainder: Expr) -> Expr:
        return entropy - remainder

    def gain_ratio(self, gain: Expr, split_information: Expr) -> Expr:
        return gain / split_information


def form(spec: Id3Spec) -> Form:
    branches, values = branch_cells(spec), spec.values
    node = Axis(
        "node", spec.most_nodes, Text("Node"), Text("Node {number}"), open=spec.most_nodes > 1
    )
    names = [
        Text("{name} ({value})", name=n, value=v)
        for n, v in zip(spec.features, values, strict=False)
    ]

    def has_no_such_value(place: Place, cell: Cell) -> bool:
        return cell in branches[len(values[int(place[1]) - 1]) :]

    row = [*branches, REMAINDER, GAIN, *[SPLIT_INFO, RATIO] * (spec.criterion == "gain_ratio")]
    steps = Block(
        (node, Axis("a", len(names), Text("Feature"), names=names)), row, omits=has_no_such_value
    )
    ending = Block((node,), [feature_cell(spec), *[STOP] * node.open])
    instructions = [
        Text(
            "{first}, {second} and so on are the entropies for a feature's values, in order.",
            first=H.numbered(1),
            second=H.numbered(2),
        ),
        Text("Leave out a value that does not occur in the node, and a feature that has only one."),
    ]
    return Form(
        [Block((node,), [ENTROPY]), steps, ending],
        steps,
        instructions + [AS_MANY_ROUNDS] * node.open,
    )


def statement(spec: Id3Spec) -> Statement:
    task = Text("Build the decision tree that predicts {name}.", name=spec.columns[-1])
    if spec.most_nodes == 1:
        task = Text(
            "Choose the root of the decision tree that predicts {name}.", name=spec.columns[-1]
        )
    return Statement([task], [spec.table()], list(_conventions(spec)))


def _conventions(spec: Id3Spec) -> Iterator[Text]:
    p, share = letter(Symbol("p")), letter(Symbol("n", "v")) / letter(Symbol("n"))
    id3, remainder, merit = Id3(spec), letter(REMAINDER.symbol), letter(G)
    entropy = Formula(H, "=", "−", "∑", p * id3.logarithm(p))
    yield Text("Entropy: {formula}, over the shares of the classes.", formula=entropy)
    yield Text(
        "Gain of a feature: {gain}, where {remainder}, over its values.",
        gain=Formula(G, "=", id3.gain(letter(H), remainder)),
        remainder=Formula(remainder, "=", "∑", share * letter(H.numbered("v"))),
    )
    if spec.criterion == "gain_ratio":
        information, merit = letter(SPLIT_INFO.symbol), letter(RATIO.symbol)
        yield Text(
            "Gain ratio: {ratio}, where {information}.",
            ratio=Formula(merit, "=", id3.gain_ratio(letter(G), information)),
            information=Formula(information, "=", "−", "∑", share * id3.logarithm(share)),
        )
    yield Text("Split by the feature with the greatest {merit}.", merit=Formula(merit))
    yield tie_convention(spec.ties)
    if spec.most_nodes > 1:
        yield Text(
            "Split each node whose examples differ in class, while a feature tells them apart. "
            "Take the nodes level by level, and a feature's values in the order in which they "
            "first appear in the table."
        )
    if spec.depth and spec.most_nodes > 1:
        yield Text("The greatest depth of the tree is {depth}.", depth=spec.depth)


def wrong_rules(spec: Id3Spec) -> Iterator[WrongRule]:
    other_base = Text("the logarithm was not taken to the base 2")
    for function in (LN, _LOG10):
        logarithm = {"logarithm": lambda self, share, function=function: Call(function, share)}
        yield WrongRule("other_logarithm", "entropy", other_base, logarithm)
    yield WrongRule(
        "entropy_sign",
        "entropy",
        Text("the entropy's minus sign was left out"),
        {"information": lambda self, share: share * self.logarithm(share)},
    )
    yield WrongRule(
        "entropies_not_weighted",
        "gain",
        Text("the entropies were averaged without regard to their numbers of examples"),
        {"weight": lambda self, size, sizes: constant(1) / constant(sum(map(bool, sizes)))},
    )
    yield WrongRule(
        "remainder_for_gain",
        "gain",
        Text("the weighted entropy was taken as the gain, without subtracting it"),
        {"gain": lambda self, entropy, remainder: remainder},
    )
    if spec.most_nodes > 1:
        reused = Text("the root's entropy was used at a lower node")
        of_root = {"class_counts": lambda self, node: tree.root_of(spec).counts}
        yield WrongRule("root_entropy_reused", "entropy", reused, of_root)


MODEL = Model(
    name="id3",
    title=Text("A decision tree by ID3"),
    spec=Id3Spec,
    skills=SKILLS,
    form=form,
    procedure=Id3,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=Variation(columns=("rows",)),
)
