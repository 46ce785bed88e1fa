"""The keys of an exercise on frequent itemsets and association rules."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations
from typing import Annotated, ClassVar, Literal, TypeAlias

from pydantic import PlainValidator

from grader.engine.expressions import KeyPath
from grader.engine.numbers import Number
from grader.errors import Message, quoted, suggestion, too_many
from grader.models.fields import Name, Salvaged, Section, intact, listing, read_number, whole
from grader.models.parts.listing import Members
from grader.models.parts.points import repeated_names
from grader.models.spec import Flaw, Spec

MOST_TRANSACTIONS, MOST_ITEMS, MOST_ROWS = 200, 40, 200
LARGEST_ITEMSET_OF_RULES = 6

Measure: TypeAlias = Literal["support", "confidence", "lift"]
# The two sides of X → Y.
Sides: TypeAlias = tuple[Members, Members]


def _share(text: object) -> Number:
    is_percent = isinstance(text, str) and text.endswith("%")
    share = read_number(str(text)[:-1]) / 100 if is_percent else read_number(text)
    if not 0 < share <= 1:
        raise ValueError(Message("write a share above 0 and at most 1, such as 0.6 or 60%"))
    return share


def _count_or_share(text: object) -> Number:
    if isinstance(text, str) and text.endswith("%"):
        if (share := _share(text)) == 1:
            raise ValueError(Message("for 100%, write the number of transactions"))
        return share
    least = read_number(text)
    if least <= 0 or (least > 1 and least.denominator != 1):
        raise ValueError(
            Message("write a whole number of transactions, or a share such as 0.4 or 40%")
        )
    return least


Items = Annotated[list[Name], listing(1, MOST_ITEMS, Message("items"))]
_TRANSACTIONS = listing(2, MOST_TRANSACTIONS, Message("transactions"))


class Rule(Section):
    given: Items
    then: Items


class AprioriSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        **{letter: letter for letter in "nNXY"},
        **{"support": "supp", "confidence": "conf", "lift": "lift"},
    }

    transactions: Annotated[list[Annotated[Items, Salvaged]], _TRANSACTIONS] | None = None
    """The items of each transaction. One that is there twice counts once."""
    table: Annotated[list[list[Annotated[Number, whole(0, 1)]]], _TRANSACTIONS] | None = None
    """A row of 0 and 1 for each transaction, instead of `transactions`. It needs `items`."""
    items: Items | None = None
    """The items in their order. By default they are those of the transactions, sorted."""
    min_support: Annotated[Number, PlainValidator(_count_or_share)] | None = None
    """The least support of a frequent itemset. It is a number of transactions, such as 2, or a
    share, such as 0.4 or 40%. Without it, only `rules` or `itemset` are worked."""
    min_confidence: Annotated[Number, PlainValidator(_share)] | None = None
    """The least confidence of a strong rule, such as 0.7 or 70%. It asks for the rules."""
    threshold: Literal["at_least", "above"] = "at_least"
    """Whether a support or a confidence that equals its minimum is enough."""
    candidates: Literal["pruned", "joined", "unions"] = "pruned"
    """Which itemsets are counted. `joined` are the unions of two frequent itemsets that differ only
    in their last item, and `pruned` those of them whose subsets are all frequent. `unions` are made
    from any two that differ in one item."""
    max_size: Annotated[int, whole(1, MOST_ITEMS)] | None = None
    """The size of the largest itemsets that are looked for."""
    support: Literal["count", "share"] = "count"
    """Whether a candidate's support is written only as a count, or as a share too."""
    maximal: bool = False
    """Whether the maximal frequent itemsets are asked for."""
    rules_from: Literal["all", "largest"] = "all"
    """The frequent itemsets whose rules are listed."""
    rules: Annotated[list[Rule], listing(1, MOST_ROWS, Message("rules"))] | None = None
    """The rules to work out, instead of those of the frequent itemsets. Each is
    `{given: [...], then: [...]}`."""
    itemset: (
        Annotated[list[Name], listing(2, LARGEST_ITEMSET_OF_RULES, Message("items"))] | None
    ) = None
    """An itemset of 2 to 6 items whose rules are all worked out, instead of `rules`."""
    measures: list[Measure] | None = None
    """What is worked out for a rule, beside its confidence: `support`, `lift` or both. By default
    only `rules` and `itemset` get the support."""

    @cached_property
    def labels(self) -> Members:
        found = {item for transaction in self.transactions or () for item in transaction}
        return tuple(self.items or sorted(found, key=_as_in_an_index))

    @cached_property
    def baskets(self) -> Sequence[frozenset[str]]:
        rows = (zip(self.labels, row, strict=True) for row in self.table or ())
        ticked = [[item for item, bit in row if bit] for row in rows]
        return list(map(frozenset, self.transactions or ticked))

    @cached_property
    def given_rules(self) -> Sequence[Sides]:
        if self.itemset:
            return list(rules_of(self.in_order(self.itemset)))
        return [(self.in_order(rule.given), self.in_order(rule.then)) for rule in self.rules or ()]

    @property
    def least_count(self) -> Number:
        """`min_support` as a number of transactions, which need not be whole."""
        assert self.min_support is not None
        return self.min_support * len(self.baskets) if self.min_support < 1 else self.min_support

    @property
    def lists_rules(self) -> bool:
        """Whether the student finds the rules of the frequent itemsets."""
        return self.min_confidence is not None and not self.given_rules

    def has_measure(self, measure: Measure) -> bool:
        usual = ["support"] * bool(self.given_rules)
        return measure in (usual if self.measures is None else self.measures)

    def in_order(self, items: Sequence[str]) -> Members:
        return tuple(label for label in self.labels if label in items)

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        yield from self.either("transactions", "table")
        for first, second in combinations(("rules", "itemset", "rules_from"), 2):
            yield from self.either(first, second)
        if self.min_support is None and self.rules is None and self.itemset is None:
            yield Flaw(
                (),
                Message("there is nothing to work out; give 'min_support', 'rules' or 'itemset'"),
            )
        elif self.min_support is None and self.maximal:
            yield Flaw(("maximal",), Message("it needs frequent itemsets; give 'min_support'"))
        if self.transactions is None and self.table is None:
            yield Flaw(
                (), Message("the data are missing; give 'transactions', or a 'table' of 0 and 1")
            )
        elif intact(self.transactions, self.table, self.items, self.rules, self.itemset):
            yield from list(self._data_flaws()) or self._rule_flaws()

    def _data_flaws(self) -> Iterator[Flaw]:
        key = "items" if self.items else "transactions"
        yield from repeated_names(((key,), item) for item in self.labels)
        if len(self.labels) > MOST_ITEMS:
            yield Flaw((key,), too_many(MOST_ITEMS, Message("different items")))
        if self.table and not self.items:
            yield Flaw(("table",), Message("its columns have no names; give 'items'"))
        for t, row in enumerate(self.table or () if self.items else ()):
            if len(row) != len(self.labels):
                yield Flaw(
                    ("table", t),
                    Message("give {count} numbers, one for each item", count=len(self.labels)),
                )
        for path, items in self._lists_of_items():
            yield from repeated_names((path, item) for item in items)
            for item in items:
                if item not in self.labels:
                    remedy = suggestion(item, self.labels)
                    yield Flaw(
                        path,
                        Message(
                            "there is no item {name}; {remedy}", name=quoted(item), remedy=remedy
                        ),
                    )

    def _lists_of_items(self) -> Iterator[tuple[KeyPath, Sequence[str]]]:
        yield ("itemset",), self.itemset or ()
        for t, transaction in enumerate(self.transactions or ()):
            yield ("transactions", t), list(dict.fromkeys(transaction))
        for index, rule in enumerate(self.rules or ()):
            yield ("rules", index), [*rule.given, *rule.then]

    def _rule_flaws(self) -> Iterator[Flaw]:
        has_lift = intact(self.measures) and self.has_measure("lift")
        for index, sides in enumerate(self.given_rules):
            for side in sides[: 1 + has_lift]:
                if not any(basket.issuperset(side) for basket in self.baskets):
                    path = ("itemset",) if self.itemset else ("rules", index)
                    yield Flaw(
                        path,
                        Message(
                            "no transaction has {name}, so a measure is 0/0; choose other items",
                            name=quoted(", ".join(side)),
                        ),
                    )
                    return


def rules_of(itemset: Members) -> Iterator[Sides]:
    for size in range(1, len(itemset)):
        for left in combinations(itemset, size):
            yield left, tuple(item for item in itemset if item not in left)


def _as_in_an_index(item: str) -> tuple[str, str]:
    """I2 comes before I10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), item.casefold()), item
