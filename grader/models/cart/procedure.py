"""CART: rate every split of a node, take the best one, and go on with its branches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate

from grader.engine.events import Cell
from grader.engine.expressions import Expr, Extreme, Given, Sum, constant, total
from grader.engine.numbers import Number
from grader.engine.prose import Text
from grader.engine.ranking import Best
from grader.engine.tape import Tape
from grader.models.cart import cells
from grader.models.cart.impurity import Impurities, targets_of
from grader.models.cart.picture import plot
from grader.models.cart.spec import Candidate, CartSpec
from grader.models.cart.splits import AnyOf, AtLeast, Gaps, SizeBelow, at_threshold, by_values
from grader.models.parts.arrays import mean_of
from grader.models.parts.choosing import Chooser, Options
from grader.models.parts.trees.branches import Branch
from grader.models.parts.trees.cases import decide_cases
from grader.models.parts.trees.entropy import entropy_by_ln
from grader.models.parts.trees.growing import RATIO, grow
from grader.models.parts.trees.picture import tree_picture


@dataclass(eq=False)
class Trial:
    """A split that was rated, in the `row` with this number among its feature's.

    It has a `threshold`, or else `sides`: each set of values that names one of its branches.
    """

    row: int
    branches: Sequence[Branch]
    threshold: Expr | None = None
    sides: list[tuple[str, ...]] = field(default_factory=list)
    ratings: dict[Cell, Expr] = field(default_factory=dict)

    @property
    def division(self) -> frozenset[frozenset[int]]:
        """Equal for two splits that divide the examples alike."""
        return frozenset(_members(branch) for branch in self.branches if branch.examples)


class Cart(Impurities, Chooser):
    def __init__(self, spec: CartSpec) -> None:
        self.spec = spec
        self.criterion = spec.criterion_name
        self.ties = spec.ties
        self.cells = cells.Cells(spec)
        self.rows_before = [0, *accumulate(map(len, spec.candidates))]

    def run(self, tape: Tape) -> None:
        spec = self.spec
        root = grow(tape, spec, partial(self.split, tape))
        tape.draw(tree_picture, spec, root)
        tape.draw(plot, spec, root)
        if spec.training_error:
            tape.at("final")
            wrong = total(constant(leaf.size - max(leaf.counts)) for leaf in root.leaves)
            tape.record(cells.TRAINING_ERROR, wrong / root.size)
        decide_cases(tape, spec, root)

    def split(self, tape: Tape, number: int, node: Branch) -> None:
        self.measure_node(tape, node)
        trials = {}
        for column, name in enumerate(self.spec.features):
            if own := self.try_feature(tape, number, node, column):
                trials[name] = own
        tape.at(number)
        name = self.choose_feature(tape, trials)
        if name in trials:  # or else a student chose one that cannot split this node
            node.column = self.spec.features.index(name)
            branches = self.choose_branches(tape, node, trials[name])
            node.children = [branch for branch in branches if branch.examples]

    def measure_node(self, tape: Tape, node: Branch) -> None:
        """A node below the root has its values from its row in the table above."""
        if not node.classes:
            node.mean = tape.record(cells.MEAN, _mean(node))
        if node.impurity is None:
            formula, also = self.impurity(node, node.mean), self.by_other_formula(node, node.mean)
            node.impurity = tape.record(self.cells.impurity, formula, also=also)
        else:
            node.impurity = tape.record(self.cells.impurity, node.impurity)

    def try_feature(self, tape: Tape, number: int, node: Branch, column: int) -> list[Trial]:
        """Returns the splits to choose from. Sets of values that divide alike are one split."""
        unsplit = Trial(0, [node], ratings=dict.fromkeys(self.cells.ratings, constant(0)))
        assert node.impurity is not None
        unsplit.ratings[cells.REMAINDER] = node.impurity
        by_division, found = {unsplit.division: unsplit}, []
        for trial in self.trials(tape, (number, self.rows_before[column]), node, column):
            first = by_division.setdefault(trial.division, trial)
            if first is trial:
                self.rate(tape, node, trial)
            else:
                self.repeat(tape, trial, first)
                first.sides += trial.sides
            if first is trial or (first is not unsplit and trial.threshold is not None):
                found.append(trial)
        return found

    def trials(
        self, tape: Tape, start: tuple[int, int], node: Branch, column: int
    ) -> Iterator[Trial]:
        """Moves to each one's row. A student's next threshold comes after their own last one."""
        spec, (number, rows_before) = self.spec, start
        gaps, gap = Gaps(spec, node, column), -1
        for row, candidate in enumerate(spec.candidates[column], 1):
            tape.at(number, rows_before + row)
            if candidate != Candidate():
                yield self.listed_trial(node, column, row, candidate)
            elif (due := gaps.next_to_try(gap + 1)) is not None:
                cut = tape.record(cells.CUT, gaps.threshold(due))
                gap = gaps.leaving(tape.choose_silently(cells.SIZE, SizeBelow(cut, gaps)).outcome)
                yield Trial(row, gaps.branches(gap), cut)

    def listed_trial(self, node: Branch, column: int, row: int, candidate: Candidate) -> Trial:
        sides, threshold = candidate
        if threshold is not None:
            return Trial(row, at_threshold(self.spec, node, column, threshold), Given(threshold))
        branches = by_values(self.spec, node, column, sides)
        present = [{example.values[column] for example in each.examples} for each in branches]
        names = [
            tuple(value for value in self.cells.values.labels if value in side)
            for side in (*present, *sides)
        ]
        return Trial(row, branches, sides=names)

    def rate(self, tape: Tape, node: Branch, trial: Trial) -> None:
        used = [branch for branch in trial.branches if branch.examples]
        tape.show(Text("Branches: {branches}.", branches=list(map(_counted, used))))
        for cell, branch in zip(self.cells.means, trial.branches, strict=False):
            if branch.examples:
                branch.mean = tape.record(cell, _mean(branch))
        impurities = []
        for cell, branch in zip(self.cells.branches, trial.branches, strict=False):
            if not branch.examples:
                tape.repeat(cell, constant(0))
                continue
            also = self.by_other_formula(branch, branch.mean)
            branch.impurity = tape.record(cell, self.branch_impurity(branch, node), also=also)
            impurities.append(branch.impurity)

        def record(cell: Cell, formula: Expr, also: Expr | None = None) -> Expr:
            return trial.ratings.setdefault(cell, tape.record(cell, formula, also=also))

        sizes = [branch.size for branch in used]
        remainder = record(cells.REMAINDER, self.remainder(impurities, sizes))
        assert node.impurity is not None
        if self.spec.has_gain:
            gain = record(cells.GAIN, self.gain(node.impurity, remainder))
        if self.spec.has_ratio:
            information = record(cells.SPLIT_INFO, self.entropy(sizes), entropy_by_ln(sizes))
            record(RATIO, self.gain_ratio(gain, information))

    def repeat(self, tape: Tape, trial: Trial, earlier: Trial) -> None:
        """Such a row may be left out. If it is filled in, it is checked and earns nothing."""
        twins = {_members(branch): branch for branch in earlier.branches}
        for branch in trial.branches:
            twin = twins.get(_members(branch), branch)
            branch.mean, branch.impurity = twin.mean, twin.impurity
        trial.ratings = earlier.ratings
        for cell, branch in zip(self.cells.means, trial.branches, strict=False):
            _restate(tape, cell, branch.mean)
        for cell, branch in zip(self.cells.branches, trial.branches, strict=False):
            _restate(tape, cell, branch.impurity)
        for cell, rating in trial.ratings.items():
            _restate(tape, cell, rating)

    def choose_feature(self, tape: Tape, trials: dict[str, list[Trial]]) -> str:
        if len(self.spec.features) == 1:
            return self.spec.features[0]
        names = self.contenders(tape, trials) if self.spec.average_gain else list(trials)
        options = [(name, self.merit(trial)) for name in names for trial in trials[name]]
        return str(tape.choose(self.cells.feature, self.best(options)).outcome)

    def contenders(self, tape: Tape, trials: dict[str, list[Trial]]) -> list[str]:
        """The features whose gain is at least the average."""
        gains = {name: _greatest_gain(own) for name, own in trials.items()}
        average = tape.record(cells.MEAN_GAIN, mean_of(list(gains.values())))
        chosen = tape.choose(self.cells.contenders, AtLeast(gains.items(), average)).outcome
        assert isinstance(chosen, tuple)
        return [name for name in trials if name in chosen] or list(trials)

    def choose_branches(self, tape: Tape, node: Branch, trials: list[Trial]) -> Sequence[Branch]:
        """Of the feature's best split, or of the one that a student names instead."""
        best = trials[0]
        if len(trials) > 1:
            options = [(Number(trial.row), self.merit(trial)) for trial in trials]
            row = tape.choose(cells.BEST_ROW, self.best(options)).outcome
            best = next((trial for trial in trials if trial.row == row), best)
        if self.spec.has_subsets and best.threshold is None:
            side = tape.choose(self.cells.values, AnyOf(best.sides)).outcome
            return next((trial for trial in trials if side in trial.sides), best).branches
        if best.threshold is None:
            return best.branches
        gaps, threshold = Gaps(self.spec, node, node.column), best.threshold
        below = SizeBelow(tape.record(cells.THRESHOLD, threshold), gaps)
        gap = gaps.leaving(tape.choose_silently(cells.CHOSEN_SIZE, below).outcome)
        for trial in (best, *trials):
            if trial.branches[0].size == gaps.sizes[gap]:
                return trial.branches
        untried = gaps.branches(gap)
        for branch in () if node.classes else untried:
            branch.mean = _mean(branch)
        return untried

    def merit(self, trial: Trial) -> Expr:
        return trial.ratings[self.cells.ratings[-1]]

    def best(self, options: Options) -> Best:
        return self.greatest(options) if self.spec.has_gain else self.least(options)


def _mean(node: Branch) -> Expr:
    return mean_of(targets_of(node)) if node.mean is None else node.mean


def _members(branch: Branch) -> frozenset[int]:
    return frozenset(map(id, branch.examples))


def _counted(branch: Branch) -> Text:
    return Text("{name} ({value})", name=branch.conditions[-1].text, value=branch.tally)


def _greatest_gain(trials: Sequence[Trial]) -> Expr:
    gains = [trial.ratings[cells.GAIN] for trial in trials]
    return Extreme(gains, greatest=True) if len(gains) > 1 else gains[0]


def _restate(tape: Tape, cell: Cell, known: Expr | None) -> None:
    """A bare copy of a line may be left out only if that line is written, so it is wrapped."""
    tape.repeat(cell, constant(0) if known is None else Sum((known,)))
