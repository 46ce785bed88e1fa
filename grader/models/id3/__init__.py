"""ID3: level by level, split each node by the feature with the greatest gain H − Σ (nᵥ/n)·Hᵥ."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from grader.engine.events import Cell, Kind, Place
from grader.engine.expressions import Expr, Symbol, constant, letter, total
from grader.engine.forms import Axis, Block, Form
from grader.engine.prose import Formula, Statement, Text
from grader.engine.ranking import Best
from grader.engine.tape import Tape
from grader.models.id3.spec import Id3Spec
from grader.models.model import Area, Model, Skill, WrongRule
from grader.models.parts.arrays import vector_cells
from grader.models.parts.choosing import tie_convention
from grader.models.parts.measurements import numbers_as_categories
from grader.models.parts.rounds import AS_MANY_ROUNDS
from grader.models.parts.trees import cases
from grader.models.parts.trees.branches import Branch, equal_to
from grader.models.parts.trees.entropy import (
    BRANCH_SHARE,
    EQUAL_WEIGHTS,
    REMAINDER_AS_GAIN,
    GainFormulas,
    entropy_by_ln,
    entropy_convention,
    ratio_convention,
    wrong_entropies,
)
from grader.models.parts.trees.growing import (
    GAIN_RATIO,
    RATIO,
    SPLIT_INFORMATION,
    STOP,
    G,
    criterion_in_words,
    depth_convention,
    feature_cell,
    grow,
    node_axis,
    tree_task,
)
from grader.models.parts.trees.picture import tree_picture
from grader.models.variation import Variation

SKILLS = (
    Skill("entropies", Text("Entropies"), 45, core=True),
    Skill("gains", Text("Gains in information"), 35, core=True),
    Skill("splits", Text("Splits"), 20),
    cases.PREDICTIONS,
)

H = Symbol("H", key="entropy")
_ENTROPY = Kind("entropy", Text("entropy"), "entropies", least=0)
ENTROPY = Cell("entropy", _ENTROPY, H, ("entropia", "энтропия"))
REMAINDER = Cell(
    "remainder",
    Kind("remainder", Text("weighted entropy"), "gains", asked=False),
    Symbol("R", key="remainder"),
)
GAIN = Cell("gain", Kind("gain", Text("information gain"), "gains"), G)
SPLIT_INFO = Cell(
    "split_info", Kind("split_info", Text("split information"), "entropies"), SPLIT_INFORMATION
)
_0 = constant(0)


def branch_cells(spec: Id3Spec) -> list[Cell]:
    def of_value(index: int) -> Callable[[Any], Symbol]:
        return lambda place: H._replace(of=(spec.values[place[1] - 1][index],))

    cells = vector_cells("h", _ENTROPY, H, max(map(len, spec.values[:-1])))
    return [replace(cell, symbol_at=of_value(index)) for index, cell in enumerate(cells)]


class Id3(GainFormulas):
    def __init__(self, spec: Id3Spec) -> None:
        self.spec = spec
        self.branch_cells = branch_cells(spec)
        self.feature = feature_cell(spec)
        self.conditions = [
            [equal_to(name, value) for value in values]
            for name, values in zip(spec.features, spec.values, strict=False)
        ]

    def run(self, tape: Tape) -> None:
        root = grow(tape, self.spec, partial(self.split, tape))
        tape.draw(tree_picture, self.spec, root)
        cases.decide_cases(tape, self.spec, root)

    def split(self, tape: Tape, number: int, node: Branch) -> None:
        spec = self.spec
        entropy = self.record_entropy(tape, ENTROPY, self.class_counts(node))
        merits = []
        for column, name in enumerate(tape.rows(spec.features, number)):
            if (merit := self.merit(tape, node, column, entropy)) is not None:
                merits.append((name, merit))
        tape.at(number)
        best = tape.choose(self.feature, Best(merits, spec.ties, greatest=True))
        node.column = spec.features.index(str(best.outcome))
        node.children = [child for child in self.by_value(node, node.column) if child.examples]

    def by_value(self, node: Branch, column: int) -> list[Branch]:
        """One for each of the column's values, even those that do not occur in the node."""
        return node.parted(column, self.conditions[column])

    def merit(self, tape: Tape, node: Branch, column: int, entropy: Expr) -> Expr | None:
        """The feature's gain, or gain ratio. One that does not vary here is no candidate."""
        branches, has_ratio = self.by_value(node, column), self.spec.criterion == "gain_ratio"
        sizes = [branch.size for branch in branches]
        if max(sizes) == node.size:
            tape.repeat(GAIN, _0)
            if has_ratio:
                tape.repeat(RATIO, _0)
            return None
        terms = []
        for cell, branch in zip(self.branch_cells, branches, strict=False):
            if branch.examples:
                own = self.record_entropy(tape, cell, branch.counts)
                terms.append(self.weight(branch.size, sizes) * own)
            else:
                tape.repeat(cell, _0)
        remainder = tape.record(REMAINDER, total(terms))
        gain = tape.record(GAIN, self.gain(entropy, remainder))
        if not has_ratio:
            return gain
        split_information = self.record_entropy(tape, SPLIT_INFO, sizes)
        return tape.record(RATIO, self.gain_ratio(gain, split_information))

    def record_entropy(self, tape: Tape, cell: Cell, counts: Sequence[int]) -> Expr:
        return tape.record(cell, self.entropy(counts), also=entropy_by_ln(counts))

    def class_counts(self, node: Branch) -> Sequence[int]:
        return node.counts


def form(spec: Id3Spec) -> Form:
    branches, values, node = branch_cells(spec), spec.values, node_axis(spec)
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
        ).asking("h"),
        Text("Leave out a value that does not occur in the node, and a feature that has only one."),
    ]
    return Form(
        [Block((node,), [ENTROPY]), steps, ending, *cases.case_blocks(spec)],
        steps,
        instructions + [AS_MANY_ROUNDS] * node.open,
    )


def statement(spec: Id3Spec) -> Statement:
    return Statement(
        [tree_task(spec, spec.columns[-1]), *cases.case_task(spec)],
        [spec.table(), *cases.case_table(spec)],
        [*_conventions(spec), *depth_convention(spec), *cases.case_conventions(spec)],
    )


def _conventions(spec: Id3Spec) -> Iterator[Text]:
    remainder, has_ratio = letter(REMAINDER.symbol), spec.criterion == "gain_ratio"
    yield entropy_convention(H)
    yield Text(
        "Gain of a feature: {gain}, where {remainder}, over its values.",
        gain=Formula(G, "=", GainFormulas().gain(letter(H), remainder)),
        remainder=Formula(remainder, "=", "∑", BRANCH_SHARE * letter(H.numbered("v"))),
    )
    if has_ratio:
        yield ratio_convention()
    merit = Formula(letter(GAIN_RATIO if has_ratio else G))
    yield Text("Split by the feature with the greatest {merit}.", merit=merit).examined(
        criterion_in_words(Text("gain ratio") if has_ratio else Text("information gain"))
    )
    yield tie_convention(spec.ties)
    if spec.most_nodes > 1:
        yield Text(
            "Split each node whose examples differ in class, while a feature tells them apart. "
            "Take the nodes level by level, and a feature's values in the order in which they "
            "first appear in the table."
        )


def wrong_rules(spec: Id3Spec) -> Iterator[WrongRule]:
    yield from wrong_entropies()
    yield WrongRule(
        "entropies_not_weighted",
        "gain",
        Text("the entropies were averaged without regard to their numbers of examples"),
        EQUAL_WEIGHTS,
    )
    yield WrongRule(
        "remainder_for_gain",
        "gain",
        Text("the weighted entropy was taken as the gain, without subtracting it"),
        REMAINDER_AS_GAIN,
    )
    if spec.most_nodes > 1:
        reused = Text("the root's entropy was used at a lower node")
        of_root = {"class_counts": lambda self, node: spec.root().counts}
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
    cautions=partial(
        numbers_as_categories, remedy=Text("To split them at a threshold, use “model: cart”.")
    ),
    area=Area.CLASSIFIERS,
    common_names=("decision tree", "information gain", "entropy", "gain ratio"),
)
