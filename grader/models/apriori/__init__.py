"""Frequent itemsets by the Apriori algorithm, and association rules."""

from collections.abc import Iterator
from itertools import combinations
from math import ceil, comb

from grader.engine.forms import Axis, Block, Form
from grader.engine.prose import Text
from grader.models.apriori import procedure as cells
from grader.models.apriori.pictures import rule_name
from grader.models.apriori.procedure import MAXIMAL, RULES, Apriori
from grader.models.apriori.spec import MOST_ROWS, AprioriSpec
from grader.models.apriori.statement import statement
from grader.models.model import Area, Model, Skill, WrongRule
from grader.models.parts.listing import ANY_ORDER, END, ROWS_IN_ANY_ORDER, row_axis
from grader.models.parts.rounds import AS_MANY_ROUNDS
from grader.models.variation import Variation

SKILLS = (
    Skill("candidates", Text("Candidates"), 15),
    Skill("counts", Text("Support counts"), 30, core=True),
    Skill("frequent", Text("Frequent itemsets"), 15),
    Skill("rules", Text("Association rules"), 15),
    Skill("measures", Text("Measures of the rules"), 25, core=True),
)


def form(spec: AprioriSpec) -> Form:
    apriori = Apriori(spec)
    blocks = [*_levels(spec, apriori), *_rules(spec, apriori)]
    instructions = [ANY_ORDER, ROWS_IN_ANY_ORDER, AS_MANY_ROUNDS] * bool(spec.min_support)
    return Form(blocks, blocks[0], instructions)


def _levels(spec: AprioriSpec, apriori: Apriori) -> Iterator[Block]:
    if not spec.min_support:
        return
    items = len(spec.labels)
    # A frequent itemset fits into enough transactions, and a candidate has one item more.
    lengths = sorted(map(len, spec.baskets), reverse=True)[: ceil(spec.least_count)]
    deepest = min(spec.max_size or items, items, lengths[-1] + 1)
    level = Axis("level", deepest, Text("Level"), Text("Level {number}"), ("k", "C"), open=True)
    rows = row_axis(min(comb(items, items // 2) + 1, MOST_ROWS))
    share = [cells.SHARE] * (spec.support == "share")
    yield Block((level, rows), [apriori.itemset, cells.COUNT, *share, cells.FREQUENT, END])
    yield Block((level,), [cells.LAST_LEVEL])
    if spec.maximal:
        yield Block((MAXIMAL, rows), [apriori.maximal, END], Text("Maximal frequent itemsets"))


def _rules(spec: AprioriSpec, apriori: Apriori) -> Iterator[Block]:
    title, has_lift = Text("Association rules"), spec.has_measure("lift")
    measures = [
        *[cells.SUPPORT] * spec.has_measure("support"),
        cells.CONFIDENCE,
        *[cells.LIFT] * has_lift,
        *[cells.STRONG] * bool(spec.min_confidence),
    ]
    if spec.given_rules:
        names = list(map(rule_name, spec.given_rules))
        axis = Axis("rule", len(names), Text("Rule"), names=names)
        counts = [cells.BOTH, cells.LEFT, *[cells.RIGHT] * has_lift]
        yield Block((RULES, axis), [*counts, *measures], title)
    elif spec.lists_rules:
        sides = [apriori.left, apriori.right]
        yield Block((RULES, row_axis(MOST_ROWS)), [*sides, *measures, END], title)


def wrong_rules(spec: AprioriSpec) -> Iterator[WrongRule]:
    yield WrongRule(
        "any_item_counted",
        "count",
        Text("transactions were counted that have only some of the items"),
        {"holds": lambda self, basket, itemset: not basket.isdisjoint(itemset)},
    )
    if spec.threshold == "at_least":
        yield from _wrong_minima(spec)
    if spec.min_support:
        yield from _wrong_candidates(spec)
    if spec.lists_rules or spec.given_rules:
        yield from _wrong_measures(spec)


def _wrong_minima(spec: AprioriSpec) -> Iterator[WrongRule]:
    """A student may take > for ≥ at either minimum, or at both."""
    strict = Text("a value that equals the minimum was taken as too low")
    minima = {"support_sign": spec.min_support, "confidence_sign": spec.min_confidence}
    signs = [sign for sign, minimum in minima.items() if minimum]
    for own in (*combinations(signs, 2), *combinations(signs, 1)):
        yield WrongRule("minimum_not_enough", "threshold", strict, dict.fromkeys(own, ">"))


def _wrong_candidates(spec: AprioriSpec) -> Iterator[WrongRule]:
    extended = {"to_extend": lambda self, counted, frequent: counted}
    if spec.candidates != "pruned":
        told = Text("candidates were also made from itemsets that are not frequent")
        yield WrongRule("infrequent_extended", "candidates", told, extended)
        return
    # Extending every itemset lists the unpruned candidates too, so the two need one name.
    told = Text("candidates with a subset that is not frequent were not pruned")
    for changes in ({"generation": "joined"}, {"generation": "unions"}, extended):
        yield WrongRule("pruning_skipped", "candidates", told, changes)


def _wrong_measures(spec: AprioriSpec) -> Iterator[WrongRule]:
    yield WrongRule(
        "confidence_reversed",
        "confidence",
        Text("the confidence was divided by the count of the rule's right side, not of its left"),
        {"confidence": lambda self, both, left, right: both / right},
    )
    yield WrongRule(
        "support_for_confidence",
        "confidence",
        Text("the confidence was divided by the number of all the transactions"),
        {"confidence": lambda self, both, left, right: both / self.size},
    )
    if spec.has_measure("lift"):
        yield WrongRule(
            "lift_by_count",
            "lift",
            Text("the lift was divided by the right side's count, not by its share"),
            {"lift": lambda self, confidence, right: confidence / right},
        )


MODEL = Model(
    name="apriori",
    title=Text("Frequent itemsets and association rules"),
    spec=AprioriSpec,
    skills=SKILLS,
    form=form,
    procedure=Apriori,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=Variation(columns=("transactions", "table")),
    area=Area.UNSUPERVISED,
    common_names=("association rules", "frequent itemsets", "market basket analysis", "lift"),
)
