"""The pictures of the candidates, and of the rules' confidences."""

from collections.abc import Sequence
from itertools import combinations, groupby

from grader.engine.pictures import Bar, Bars, Edge, Graph, Node
from grader.engine.prose import Shown, Text, Valuer
from grader.models.apriori.spec import AprioriSpec, Sides
from grader.models.parts.arrays import Quantities
from grader.models.parts.listing import Members, run_together

MOST_IN_A_ROW = 10
MOST_BARS = 14


def lattice(value: Valuer, counted: Sequence[Members], frequent: Sequence[Members]) -> Graph | None:
    """A row for each size, and each itemset joined to its subsets. `counted` is in that order."""
    levels = [list(level) for _, level in groupby(counted, len)]
    widest = max(map(len, levels))
    if len(levels) < 2 or widest > MOST_IN_A_ROW:
        return None
    items = [item for (item,) in levels[0]]
    nodes = [
        Node(
            column + (widest - len(level)) / 2,
            row,
            run_together(itemset, items).strip("{}"),
            "box" if itemset in frequent else "input",
        )
        for row, level in enumerate(levels)
        for column, itemset in enumerate(level)
    ]
    positions = {itemset: position for position, itemset in enumerate(counted)}
    edges = [
        Edge(positions[subset], position)
        for itemset, position in positions.items()
        for subset in combinations(itemset, len(itemset) - 1)
        if subset in frequent
    ]
    return Graph(Text("The candidates. The frequent ones are in boxes"), nodes, edges)


def confidences(value: Valuer, spec: AprioriSpec, found: Quantities) -> Bars | None:
    if len(found) > MOST_BARS:
        return None
    pairs = zip(spec.given_rules, map(value, found), strict=True)
    bars = [Bar(rule_name(sides), confidence, False) for sides, confidence in pairs]
    return Bars(Text("The confidence of each rule"), bars)


def rule_name(sides: Sides) -> Text:
    return Text("{title} → {meaning}", title=Shown(sides[0]), meaning=Shown(sides[1]))
