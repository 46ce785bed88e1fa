"""What a student is told about an exercise on frequent itemsets and association rules."""

from collections.abc import Iterator, Sequence

from grader.engine.expressions import letter
from grader.engine.numbers import Number
from grader.engine.prose import Formula, Plural, Statement, Table, Text
from grader.models.apriori.pictures import rule_name
from grader.models.apriori.procedure import (
    BOTH,
    CONFIDENCE,
    COUNT,
    LEFT,
    LIFT,
    RIGHT,
    SHARE,
    SUPPORT,
    Apriori,
    N,
)
from grader.models.apriori.spec import AprioriSpec

_CANDIDATES = {
    "pruned": Text(
        "At level 1 each item is a candidate. At each later level, the candidates have one item "
        "more, and all their subsets are frequent. Do not list those that are pruned."
    ).examined(Text("Do not list the candidates that are pruned.")),
    "joined": Text(
        "At level 1 each item is a candidate. At each later level, join each two frequent itemsets "
        "that differ only in their last item. Do not prune."
    ).examined(Text("Do not prune. Join only itemsets that differ in their last item.")),
    "unions": Text(
        "At level 1 each item is a candidate. At each later level, join each two frequent itemsets "
        "that differ in one item. Do not prune."
    ).examined(Text("Do not prune. Join itemsets that differ in any one item.")),
}


def statement(spec: AprioriSpec) -> Statement:
    conventions = [*_about_itemsets(spec), *_about_rules(spec)]
    counts = Text(
        "The support count {count} of an itemset is the number of transactions that have all its "
        "items. There are {formula} transactions.",
        count=COUNT.symbol,
        formula=Formula(N, "=", Number(len(spec.baskets))),
    ).examined()
    return Statement(list(_task(spec)), [_transactions(spec)], [counts, *conventions])


def _transactions(spec: AprioriSpec) -> Table:
    header = spec.labels if spec.table else [Text("Items")]
    listed = [[items] for items in spec.transactions or ()]
    rows: Sequence[Sequence[object]] = listed or spec.table or ()
    numbered = [[f"T{t}", *row] for t, row in enumerate(rows, spec.first_index)]
    return Table(Text("Transactions"), [Text("Transaction"), *header], numbered)


def _task(spec: AprioriSpec) -> Iterator[Text]:
    if spec.min_support:
        yield Text("Find the frequent itemsets by the Apriori algorithm.").asking(
            "itemset", "count", "frequent"
        )
    if spec.maximal:
        yield (
            Text("List the maximal ones, which lie in no larger frequent itemset.")
            .examined(Text("List the maximal frequent itemsets."))
            .asking("maximal")
        )
    if spec.lists_rules and spec.rules_from == "largest":
        yield (
            Text("List every rule X → Y that a frequent itemset of the largest size splits into.")
            .asking("rules")
            .stating(
                Text("Rules come only from the frequent itemsets of the largest size.").asking(
                    "rules"
                )
            )
        )
    elif spec.lists_rules:
        yield Text("List every rule X → Y that a frequent itemset splits into.").asking("rules")
    if spec.given_rules:
        yield (
            Text("Evaluate these rules: {rules}.", rules=list(map(rule_name, spec.given_rules)))
            .needed()
            .asking("rules")
        )
    if spec.min_confidence:
        yield Text("Say which of the rules are strong.").asking("strong")


def _about_itemsets(spec: AprioriSpec) -> Iterator[Text]:
    if (least := spec.min_support) is None:
        return
    apriori = Apriori(spec)
    share = letter(COUNT.symbol) / letter(N)
    if spec.support == "share":
        yield Text("Support: {formula}.", formula=Formula(SHARE.symbol, "=", share))
    condition = Formula(share if least < 1 else COUNT.symbol, apriori.support_sign, least)
    named = Formula((SHARE if least < 1 else COUNT).symbol, apriori.support_sign, least)
    yield Text("An itemset is frequent if {condition}.", condition=condition).examined(
        Text("An itemset is frequent if {condition}.", condition=named)
    )
    yield _CANDIDATES[spec.candidates]
    if spec.candidates == "joined":
        yield Text("The order of the items is: {items}.", items=spec.labels)
    if spec.max_size:
        yield Plural(
            "Stop at itemsets of {count} item.", "Stop at itemsets of {count} items.", spec.max_size
        )


def _about_rules(spec: AprioriSpec) -> Iterator[Text]:
    if not (spec.lists_rules or spec.given_rules):
        return
    apriori = Apriori(spec)
    both, left, right, confidence = (letter(c.symbol) for c in (BOTH, LEFT, RIGHT, CONFIDENCE))
    formulas = [Formula(SUPPORT.symbol, "=", both / letter(N))] * spec.has_measure("support")
    formulas.append(Formula(confidence, "=", apriori.confidence(both, left, right)))
    if spec.has_measure("lift"):
        formulas.append(Formula(LIFT.symbol, "=", apriori.lift(confidence, right)))
    yield Text("For a rule X → Y: {formulas}.", formulas=formulas)
    if spec.min_confidence:
        condition = Formula(confidence, apriori.confidence_sign, spec.min_confidence)
        yield Text("A rule is strong if {condition}.", condition=condition)
