"""What a student is told about an ID3 exercise."""

from collections.abc import Iterator

from grader.engine.expressions import LOG2, Call, Symbol, letter
from grader.engine.prose import Formula, Statement, Text
from grader.models.id3.form import RATIO, REMAINDER, SPLIT_INFO, G, H
from grader.models.id3.spec import Id3Spec
from grader.models.parts.choosing import tie_convention


def statement(spec: Id3Spec) -> Statement:
    task = Text("Build the decision tree that predicts {name}.", name=spec.columns[-1])
    if spec.most_nodes == 1:
        task = Text(
            "Choose the root of the decision tree that predicts {name}.", name=spec.columns[-1]
        )
    return Statement([task], [spec.table()], list(_conventions(spec)))


def _conventions(spec: Id3Spec) -> Iterator[Text]:
    p, share = letter(Symbol("p")), letter(Symbol("n", "v")) / letter(Symbol("n"))
    remainder, merit = letter(REMAINDER.symbol), letter(G)
    entropy = Formula(H, "=", "−", "∑", p * Call(LOG2, p))
    yield Text("Entropy: {formula}, over the shares of the classes.", formula=entropy)
    yield Text(
        "Gain of a feature: {gain}, where {remainder}, over its values.",
        gain=Formula(G, "=", letter(H) - remainder),
        remainder=Formula(remainder, "=", "∑", share * letter(H.numbered("v"))),
    )
    if spec.criterion == "gain_ratio":
        information, merit = letter(SPLIT_INFO.symbol), letter(RATIO.symbol)
        yield Text(
            "Gain ratio: {ratio}, where {information}.",
            ratio=Formula(merit, "=", letter(G) / information),
            information=Formula(information, "=", "−", "∑", share * Call(LOG2, share)),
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
