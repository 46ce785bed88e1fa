"""ID3: gain = H − Σ (nᵥ/n)·Hᵥ, with the nodes taken level by level."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from grader.engine.decisions import NO, YES, Settled
from grader.engine.events import Cell
from grader.engine.expressions import LN, LOG2, Call, Expr, Function, constant, total
from grader.engine.prose import Text
from grader.engine.ranking import Best
from grader.engine.tape import Tape
from grader.models.id3 import form, tree
from grader.models.id3.spec import Id3Spec
from grader.models.id3.tree import Branch

_0, _2 = constant(0), constant(2)


@dataclass(frozen=True, kw_only=True)
class Id3:
    """A wrong rule replaces one of the fields from `logarithm` on."""

    spec: Id3Spec
    branch_cells: Sequence[Cell]
    feature: Cell

    logarithm: Function = LOG2
    negates: bool = True
    weighs: bool = True
    subtracts_remainder: bool = True
    keeps_root_entropy: bool = False

    def run(self, tape: Tape) -> None:
        root = Branch(self.spec, range(len(self.spec.rows)))
        waiting = deque([root])
        for number in tape.rounds():
            node = waiting.popleft()
            self.split(tape, number, node, root)
            waiting += [child for child in node.children if child.can_split]
            if self.spec.most_nodes == 1:
                break
            if tape.stop(form.STOP, Settled(NO if waiting else YES)) or not waiting:
                break
        tape.draw(tree.drawn, root)

    def split(self, tape: Tape, number: int, node: Branch, root: Branch) -> None:
        spec = self.spec
        tape.at(number)
        tape.show(_described(node))
        counts = (root if self.keeps_root_entropy else node).counts
        entropy = self.entropy(tape, form.ENTROPY, counts)
        merits = []
        for column, name in enumerate(spec.features):
            tape.at(number, column + 1)
            if (merit := self.merit(tape, node, column, entropy)) is not None:
                merits.append((name, merit))
        tape.at(number)
        best = tape.choose(self.feature, Best(merits, spec.ties, greatest=True))
        node.feature = str(best.outcome)
        children = node.by_value(spec.features.index(node.feature))
        node.children = [child for child in children if child.rows]
        for child in node.children:
            tape.show(_outcome(child))

    def merit(self, tape: Tape, node: Branch, column: int, entropy: Expr) -> Expr | None:
        """The feature's gain, or gain ratio. One that does not vary here is no candidate."""
        branches, has_ratio = node.by_value(column), self.spec.criterion == "gain_ratio"
        sizes = [len(branch.rows) for branch in branches]
        if max(sizes) == len(node.rows):
            tape.repeat(form.GAIN, _0)
            if has_ratio:
                tape.repeat(form.RATIO, _0)
            return None
        terms = []
        for cell, branch in zip(self.branch_cells, branches, strict=False):
            if not branch.rows:
                tape.repeat(cell, _0)
                continue
            own = self.entropy(tape, cell, branch.counts)
            if self.weighs:
                share = constant(len(branch.rows)) / constant(len(node.rows))
            else:
                share = constant(1) / constant(sum(size > 0 for size in sizes))
            terms.append(share * own)
        remainder = tape.record(form.REMAINDER, total(terms))
        gain = tape.record(
            form.GAIN, entropy - remainder if self.subtracts_remainder else remainder
        )
        if not has_ratio:
            return gain
        return tape.record(form.RATIO, gain / self.entropy(tape, form.SPLIT_INFO, sizes))

    def entropy(self, tape: Tape, cell: Cell, counts: Sequence[int]) -> Expr:
        shares = [constant(count) / constant(sum(counts)) for count in counts if count]
        terms = [share * Call(self.logarithm, share) for share in shares]
        # Many calculators have no key for log₂.
        by_ln = total(-(share * (Call(LN, share) / Call(LN, _2))) for share in shares)
        return tape.record(cell, total(-t if self.negates else t for t in terms), also=by_ln)


def _conditions(branch: Branch) -> list[Text]:
    return [Text("{name} = {value}", name=name, value=value) for name, value in branch.conditions]


def _described(node: Branch) -> Text:
    if not node.conditions:
        return Text("All the examples ({tally}).", tally=node.tally)
    return Text(
        "The examples with {conditions} ({tally}).", conditions=_conditions(node), tally=node.tally
    )


def _outcome(child: Branch) -> Text:
    condition = _conditions(child)[-1]
    if child.can_split:
        return Text(
            "{condition}: to be split further ({tally}).", condition=condition, tally=child.tally
        )
    return Text("{condition}: a leaf ({tally}).", condition=condition, tally=child.tally)


def procedure(spec: Id3Spec) -> Id3:
    return Id3(spec=spec, branch_cells=form.branch_cells(spec), feature=form.feature_cell(spec))
