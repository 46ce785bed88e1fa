"""Apriori: count the candidates of each size, keep the frequent ones, and derive their rules."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import TypeAlias

from grader.engine.decisions import NO, YES, Reaches, Settled
from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import Expr, Given, Symbol, constant, total
from grader.engine.prose import Shown, Text
from grader.engine.tape import Tape
from grader.errors import Message
from grader.models.apriori.pictures import confidences, lattice
from grader.models.apriori.spec import MOST_ROWS, AprioriSpec, Sides, rules_of
from grader.models.parts.listing import Members, chosen_set, open_rows, run_together, strike_out

# How many transactions have an itemset.
Counter: TypeAlias = Callable[[Members], Expr]

MAXIMAL, RULES = "maximal", "rules"
MOST_TRANSACTIONS_SPELLED_OUT = 12
N, X, Y = (Symbol(letter, key=letter) for letter in "NXY")
_COUNT = Kind("count", Text("support count"), "counts", least=0)
_n = Symbol("n", key="n")
COUNT = Cell("count", _COUNT, _n, ("support count", "frequency", "liczność", "частота"))
BOTH = Cell("count_xy", _COUNT, _n._replace(of=(X, ",", Y)))
LEFT = Cell("count_x", _COUNT, _n._replace(of=(X,)))
RIGHT = Cell("count_y", _COUNT, _n._replace(of=(Y,)))
_SUPPORT = Symbol("supp", key="support")
SHARE = Cell("share", Kind("share", Text("support"), "counts", least=0, most=1), _SUPPORT)
SUPPORT = Cell("support", Kind("support", Text("support"), "measures", least=0, most=1), _SUPPORT)
CONFIDENCE = Cell(
    "confidence",
    Kind("confidence", Text("confidence"), "measures", least=0, most=1),
    Symbol("conf", key="confidence"),
)
LIFT = Cell("lift", Kind("lift", Text("lift"), "measures", least=0), Symbol("lift", key="lift"))
FREQUENT = Cell(
    "frequent", Kind("frequent", Text("frequent"), "frequent", Sort.DECISION), labels=(YES, NO)
)
STRONG = Cell("strong", Kind("strong", Text("strong"), "rules", Sort.DECISION), labels=(YES, NO))
LAST_LEVEL = Cell(
    "last", Kind("last", Text("last level"), None, Sort.DECISION, asked=False), labels=(YES, NO)
)
_ITEMSET = Kind("candidate", Text("itemset"), "candidates", Sort.DECISION)
_MAXIMAL = Kind("maximal", Text("members"), "frequent", Sort.DECISION)
_ANTECEDENT = Kind("antecedent", Text("left side of the rule"), "rules", Sort.DECISION)
_CONSEQUENT = Kind("consequent", Text("right side of the rule"), "rules", Sort.DECISION)


class Apriori:
    def __init__(self, spec: AprioriSpec) -> None:
        self.spec = spec
        self.generation = spec.candidates
        self.support_sign = self.confidence_sign = "≥" if spec.threshold == "at_least" else ">"
        self.size = Given(len(spec.baskets), N)
        self.itemset = Cell("itemset", _ITEMSET, labels=spec.labels, is_set=True)
        self.maximal = Cell("members", _MAXIMAL, labels=spec.labels, is_set=True)
        self.left = Cell("given", _ANTECEDENT, X, ("if",), spec.labels, is_set=True)
        self.right = Cell("then", _CONSEQUENT, Y, (), spec.labels, is_set=True)
        self.positions = {label: position for position, label in enumerate(spec.labels)}

    def run(self, tape: Tape) -> None:
        spec = self.spec
        counts: dict[Members, Expr] = {}
        frequent = self.frequent_itemsets(tape, counts) if spec.min_support else []
        if spec.maximal and (remaining := _maximal(frequent)):
            for _ in open_rows(tape, (MAXIMAL,), remaining):
                strike_out(remaining, chosen_set(tape, self.maximal, remaining))
        if spec.lists_rules:
            self.list_rules(tape, frequent, counts)
        if spec.given_rules:
            found = [
                self.work_given_rule(tape, each) for each in tape.rows(spec.given_rules, RULES)
            ]
            tape.draw(confidences, spec, found)

    def frequent_itemsets(self, tape: Tape, counts: dict[Members, Expr]) -> list[Members]:
        frequent: list[Members] = []
        remaining: list[Members] = [(item,) for item in self.spec.labels]
        for size in tape.rounds():
            _require_few(tape, remaining, Message("candidates of one size"))
            for _ in open_rows(tape, (size,), remaining):
                itemset = chosen_set(tape, self.itemset, remaining)
                strike_out(remaining, itemset)
                name = _n._replace(of=(run_together(itemset, self.spec.labels).strip("{}"),))
                count = tape.record(COUNT, self.count(itemset), name=name)
                counts.setdefault(itemset, count)
                if self.is_frequent(tape, count) and len(itemset) == size:
                    frequent += [itemset] * (itemset not in frequent)
            tape.at(size)
            counted = self.in_order([each for each in counts if len(each) == size])
            kept = [each for each in counted if each in frequent]
            tape.show(Text("Kept at this level: {sets}.", sets=_listed(kept)))
            if size != self.spec.max_size:
                remaining = self.next_candidates(tape, self.to_extend(counted, kept))
            if tape.stop(LAST_LEVEL, Settled(NO if remaining else YES)):
                break
        tape.draw(lattice, self.in_order(list(counts)), frequent)
        return self.in_order(frequent)

    def count(self, itemset: Members) -> Expr:
        """A 1 or a 0 for each transaction. Of a long list only the ones are written."""
        ticks = [int(self.holds(basket, itemset)) for basket in self.spec.baskets]
        if len(ticks) > MOST_TRANSACTIONS_SPELLED_OUT and sum(ticks) > 1:
            ticks = list(filter(None, ticks))
        return total(map(constant, ticks))

    def holds(self, basket: frozenset[str], itemset: Members) -> bool:
        return basket.issuperset(itemset)

    def is_frequent(self, tape: Tape, count: Expr) -> bool:
        spec = self.spec
        support, least = count, spec.least_count
        if spec.support == "share":
            share = tape.record(SHARE, count / self.size)
            if spec.min_support and spec.min_support < 1:
                support, least = share, spec.min_support
        is_enough = Reaches(support, Given(least), self.support_sign)
        return tape.choose(FREQUENT, is_enough).outcome == YES

    def to_extend(
        self, counted: Sequence[Members], frequent: Sequence[Members]
    ) -> Sequence[Members]:
        return frequent

    def next_candidates(self, tape: Tape, frequent: Sequence[Members]) -> list[Members]:
        joined = self.in_order(list(set(self.joined(frequent))))
        known, pruned = set(frequent), []
        if self.generation == "pruned":
            pruned = [c for c in joined if not known.issuperset(combinations(c, len(c) - 1))]
        if pruned:
            tape.show(Text("Pruned, since a subset is not frequent: {sets}.", sets=_listed(pruned)))
        if len(pruned) == len(joined):
            tape.show(Text("There are no further candidates."))
        return [each for each in joined if each not in pruned]

    def joined(self, frequent: Sequence[Members]) -> Iterator[Members]:
        for first, second in combinations(frequent, 2):
            if first[:-1] == second[:-1]:
                yield *first, second[-1]
            elif self.generation == "unions" and len({*first, *second}) == len(first) + 1:
                yield self.spec.in_order([*first, *second])

    def list_rules(
        self, tape: Tape, frequent: Sequence[Members], counts: dict[Members, Expr]
    ) -> None:
        least = max(map(len, frequent), default=0) if self.spec.rules_from == "largest" else 0
        rules = [rule for each in frequent if len(each) >= least for rule in rules_of(each)]
        rules.sort(key=lambda sides: list(map(self.rank, sides)))
        no_rules = Message("no frequent itemset has two items, so there is no rule; lower it")
        tape.require_positive(constant(len(rules)), ("min_support",), no_rules)
        _require_few(tape, rules, Message("rules"))
        every_right = [right for _, right in rules]

        def count_of(itemset: Members) -> Expr:
            return counts[itemset] if itemset in counts else self.count(itemset)

        for _ in open_rows(tape, (RULES,), rules) if rules else ():
            left = chosen_set(tape, self.left, [own for own, _ in rules])
            rights = [right for own, right in rules if own == left]
            right = chosen_set(tape, self.right, rights or every_right)
            strike_out(rules, (left, right))
            self.measure(tape, (left, right), count_of)

    def work_given_rule(self, tape: Tape, sides: Sides) -> Expr:
        left, right = sides
        wanted = {self.spec.in_order(left + right): BOTH, left: LEFT}
        wanted |= {right: RIGHT} if self.spec.has_measure("lift") else {}
        counts = {items: tape.record(cell, self.count(items)) for items, cell in wanted.items()}
        return self.measure(tape, sides, lambda of: counts[of] if of in counts else self.count(of))

    def measure(self, tape: Tape, sides: Sides, count_of: Counter) -> Expr:
        """Returns the confidence."""
        spec, (left, right) = self.spec, sides
        both, of_left, of_right = map(count_of, (spec.in_order(left + right), left, right))
        if spec.has_measure("support"):
            tape.record(SUPPORT, both / self.size)
        # Students also divide shares, which they may have rounded.
        shares = [count / self.size for count in (both, of_left, of_right)]
        confidence = tape.record(
            CONFIDENCE, self.confidence(both, of_left, of_right), also=shares[0] / shares[1]
        )
        if spec.has_measure("lift"):
            directly = shares[0] / (shares[1] * shares[2])
            tape.record(LIFT, self.lift(confidence, of_right), also=directly)
        if spec.min_confidence is not None:
            tape.choose(
                STRONG, Reaches(confidence, Given(spec.min_confidence), self.confidence_sign)
            )
        return confidence

    def confidence(self, both: Expr, left: Expr, right: Expr) -> Expr:
        return both / left

    def lift(self, confidence: Expr, right: Expr) -> Expr:
        return confidence / (right / self.size)

    def rank(self, itemset: Members) -> tuple[int, list[int]]:
        return len(itemset), [self.positions[item] for item in itemset]

    def in_order(self, itemsets: Sequence[Members]) -> list[Members]:
        return sorted(itemsets, key=self.rank)


def _maximal(frequent: Sequence[Members]) -> list[Members]:
    return [each for each in frequent if not any({*each} < {*other} for other in frequent)]


def _listed(itemsets: Sequence[Members]) -> list[Shown]:
    return list(map(Shown, itemsets or [()]))


def _require_few(tape: Tape, rows: Sequence[object], things: str) -> None:
    remedy = Message(
        "there are more than {most} {things}; raise it, or set 'max_size'",
        most=MOST_ROWS,
        things=things,
    )
    tape.require_positive(constant(MOST_ROWS + 1 - len(rows)), ("min_support",), remedy)
