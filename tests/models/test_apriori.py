"""Apriori and association rules, against counting every itemset, and after Tan."""

import random
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from operator import ge, gt

import pytest

import grader
from grader.engine.decisions import AnyOrder
from tests.contract.student import Student
from tests.models.checks import Solved
from tests.models.point_specs import rows_of
from tests.published.printed import entries, faults
from tests.sheets import exercise, key, key as answers_of, marked, values

TABLE = {"model": "apriori", "table": [[1, 1, 0], [1, 1, 1], [0, 1, 1]], "items": ["c", "a", "b"]}
FURTHER_SPECS = [
    TABLE | {"min_support": "50%", "support": "share", "maximal": True},
    TABLE | {"min_support": 2, "candidates": "joined"},
]


def random_spec(draw, scale):
    items, count = "ABCDE", 6 * scale
    transactions = [draw.rng.sample(items, draw.whole(2, 4)) for _ in range(count)]
    rules = draw.of(
        {},
        {"min_confidence": draw.of(0.6, "75%"), "rules_from": draw.of("all", "largest")},
        {"itemset": transactions[0][:3], "min_confidence": draw.of(None, 0.5)},
    )
    return rules | {
        "transactions": transactions,
        "min_support": draw.of(2 * scale, 3 * scale, 0.4, "50%"),
        "threshold": draw.of("at_least", "above"),
        "candidates": draw.of("pruned", "joined", "unions"),
        "max_size": draw.of(None, None, 2),
        "support": draw.of("count", "share"),
        "maximal": draw.of(True, False),
        "measures": draw.of(None, ["lift"], ["support", "lift"]),
    }


def exact(written):
    text = str(written)
    return Fraction(text[:-1]) / 100 if text.endswith("%") else Fraction(text)


class Counted:
    """Every itemset of a spec, counted without Apriori."""

    def __init__(self, spec):
        baskets = list(map(set, spec["transactions"]))
        self.items, self.size = sorted(set().union(*baskets)), len(baskets)
        every = [s for k in range(1, 6) for s in combinations(self.items, k)]
        self.counts = {s: sum(basket >= set(s) for basket in baskets) for s in every}
        self.reaches = ge if spec["threshold"] == "at_least" else gt
        least = exact(spec["min_support"])
        least *= self.size if least < 1 else 1
        self.every = [s for s in every if len(s) <= spec.get("max_size", 5)]
        self.frequent = [s for s in self.every if self.reaches(self.counts[s], least)]

    def is_a_candidate(self, itemset, how):
        has = [subset in self.frequent for subset in combinations(itemset, len(itemset) - 1)]
        tests = {"pruned": all(has), "joined": all(has[:2]), "unions": sum(has) > 1}
        return len(itemset) == 1 or tests[how]


def splits(itemset):
    lefts = (left for k in range(1, len(itemset)) for left in combinations(itemset, k))
    return [(left, tuple(sorted(set(itemset) - set(left)))) for left in lefts]


@pytest.mark.parametrize("seed", range(40))
def test_the_itemsets(seed):
    key = Solved("apriori", seed)
    counted = Counted(key.spec)
    rows = {tuple(key[id]): id.removesuffix("itemset") for id in key.values if "itemset" in id}
    how = key.spec["candidates"]
    assert list(rows) == [s for s in counted.every if counted.is_a_candidate(s, how)]
    assert [s for s, row in rows.items() if key[f"{row}frequent"] == "yes"] == counted.frequent
    for itemset, row in rows.items():
        key.expect(f"{row}count", counted.counts[itemset])
        if key.spec["support"] == "share":
            key.expect(f"{row}share", counted.counts[itemset] / counted.size)
    sets = list(map(set, counted.frequent))
    maximal = [s for s in sets if not any(s < other for other in sets)] * key.spec["maximal"]
    assert [set(key[id]) for id in rows_of(key, "maximal.{}.members")] == maximal


@pytest.mark.parametrize("seed", range(40))
def test_the_rules(seed):
    key = Solved("apriori", seed)
    spec, counted = key.spec, Counted(key.spec)
    sides = zip(rows_of(key, "rules.{}.given"), rows_of(key, "rules.{}.then"), strict=True)
    rules = [(tuple(key[left]), tuple(key[right])) for left, right in sides]
    if "itemset" in spec:
        rules = splits(sorted(spec["itemset"]))
    elif "min_confidence" in spec:
        least = len(counted.frequent[-1]) if spec["rules_from"] == "largest" else 2
        sources = [s for s in counted.frequent if len(s) >= least]
        assert sorted(rules) == sorted(rule for s in sources for rule in splits(s))
    assert len(rules) == len(rows_of(key, "rules.{}.confidence"))
    for row, (left, right) in enumerate(rules, 1):
        both = counted.counts[tuple(sorted(left + right))]
        confidence = Fraction(both, counted.counts[left])
        key.expect(f"rules.{row}.confidence", confidence)
        if "support" in spec.get("measures", ()):
            key.expect(f"rules.{row}.support", both / counted.size)
        if "lift" in spec.get("measures", ()):
            key.expect(f"rules.{row}.lift", confidence * counted.size / counted.counts[right])
        if "min_confidence" in spec:
            is_strong = counted.reaches(confidence, exact(spec["min_confidence"]))
            assert (key[f"rules.{row}.strong"] == "yes") == is_strong


def test_a_table_of_bits_keeps_the_order_of_its_items():
    key = values(exercise(TABLE, min_support=2))
    assert [key[f"2.{row}.itemset"] for row in (1, 2, 3)] == [["c", "a"], ["c", "b"], ["a", "b"]]
    assert [key[f"2.{row}.count"] for row in (1, 2, 3)] == ["2", "1", "2"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({}, "nothing to work out"),
        ({"min_support": 1.5}, "a whole number of transactions"),
        ({"min_support": 2, "min_confidence": 70}, "at most 1"),
        ({"min_support": 2, "min_confidence": 0.5}, "there is no rule"),
        ({"itemset": ["A", "Z"]}, "there is no item"),
        ({"rules": [{"given": ["A"], "then": ["A"]}]}, "used twice"),
        ({"rules": [{"given": ["B", "C"], "then": ["A"]}]}, "no transaction has"),
        ({"transactions": [["a"], ["A"]], "min_support": 1}, "used twice"),
        ({"transactions": [list(range(30))] * 2, "min_support": 1}, "more than 200 candidates"),
    ],
)
def test_a_bad_spec_is_explained(keys, message):
    with pytest.raises(grader.InputError, match=message):
        exercise({"model": "apriori", "transactions": [["A", "B"], ["A", "C"]]} | keys)


@dataclass
class Shuffler(Student):
    """Lists the rows of each table in an order of their own."""

    seed: int = 0

    def _evaluate(self, expr):
        if isinstance(expr, AnyOrder):
            return random.Random(f"{self.seed} {len(self.values)}").choice(expr.remain)
        return super()._evaluate(expr)


def shuffled(seed, **how):
    return Shuffler(grader.load("apriori/baskets"), seed=seed, **how).work()


@pytest.mark.parametrize("seed", range(8))
def test_rows_in_any_order_are_marked_as_they_are_in_the_keys(seed):
    student = shuffled(seed)
    baskets, key = student.exercise, answers_of(student.exercise)
    result = grader.grade(baskets, student.answers)
    assert (result.score, result.status) == (1, "graded")
    # The key's count in the same row is that of another itemset.
    id = next(id for id in key if id.endswith("count") and key[id] != student.answers[id])
    slipped = grader.grade(baskets, shuffled(seed, slips={id: lambda *_: exact(key[id])}).answers)
    assert (marked(slipped, "wrong"), marked(slipped, "missing")) == ([id], [])


def test_a_forgotten_candidate_is_missing_and_nothing_is_wrong():
    baskets = exercise(TABLE, min_support=2)
    answers = {id: value for id, value in answers_of(baskets).items() if id.startswith("1.")}
    for name, texts in {"itemset": ("ba", "a c"), "count": "22", "frequent": "yy"}.items():
        answers |= entries(f"2.{{}}.{name}", list(texts))
    result = grader.grade(baskets, answers)
    assert marked(result, "wrong") == []
    assert marked(result, "missing") == ["2.3.itemset", "2.3.count", "2.3.frequent"]


def test_a_confidence_may_come_from_rounded_shares():
    spec = {"model": "apriori", "transactions": [["A", "B"], ["A"], ["A"], *[["C"]] * 12]}
    thirds = exercise(spec, itemset=["A", "B"], decimals=2)
    assert faults(thirds, {"rules.1.confidence": "0.35"}) == []


def test_the_rules_of_an_itemset_after_tan():
    transactions = [
        *("Bread Milk", "Bread Diaper Beer Eggs", "Milk Diaper Beer Coke"),
        *("Bread Milk Diaper Beer", "Bread Milk Diaper Coke"),
    ]
    spec = {"model": "apriori", "transactions": [each.split() for each in transactions]}
    tan = exercise(spec, itemset=["Milk", "Diaper", "Beer"], decimals=2)
    printed = entries("rules.{}.confidence", ["0.67", "0.5", "0.5", "0.67", "1.0", "0.67"])
    assert faults(tan, printed | entries("rules.{}.support", ["0.4"] * 6)) == []


def han(**keys):
    """After an exercise in Han, Kamber and Pei, whose last basket has the O twice."""
    baskets = list(map(list, ["MONKEY", "DONKEY", "MAKE", "MUCKY", "COOKIE"]))
    return exercise({"model": "apriori", "transactions": baskets, "min_support": 3} | keys)


def test_an_item_that_a_basket_has_twice_counts_once():
    key = values(han())
    assert (key["1.9.itemset"], key["1.9.count"]) == (["O"], "3")


def named(result):
    return [(each.kind, each.code) for each in result.mistakes]


@pytest.mark.parametrize("candidates", ["joined", "unions"])
def test_candidates_that_are_not_pruned_have_one_name(candidates):
    result = grader.grade(han(), answers_of(han(candidates=candidates)))
    assert named(result) == [("misconception", "pruning_skipped")]


def test_only_the_minimum_support_may_be_taken_as_not_enough():
    """K → E has a confidence of exactly 80%, and is still called strong."""
    result = grader.grade(
        han(min_confidence=0.8), answers_of(han(min_confidence=0.8, min_support=4))
    )
    assert named(result) == [("misconception", "minimum_not_enough")]


def test_candidates_that_were_not_pruned_cost_something():
    baskets = [list(each) for each in ("MONKEY", "DONKEY", "MAKE", "MUCKY", "COKIE")]
    spec = {"model": "apriori", "transactions": baskets, "min_support": 3}
    result = grader.grade(exercise(spec), key(exercise(spec, candidates="joined")))
    assert 0.75 <= result.score < 1
