"""What a student is told about AdaBoost."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from grader.engine.expressions import Symbol, letter
from grader.engine.numbers import ONE
from grader.engine.prose import Formula, Plural, Statement, Table, Text
from grader.models.adaboost.procedure import ALPHA, EPSILON, SCORE, AdaBoost, H, J, Member, U, W, Z
from grader.models.adaboost.spec import AdaBoostSpec, Weak
from grader.models.parts import points
from grader.models.parts.choosing import tie_convention
from grader.models.parts.two_classes import class_values

_CHOICES = {
    "least_error": Text(
        "Each round takes the classifier with the least {error}.", error=EPSILON
    ).examined(),
    "farthest_from_half": Text(
        "Each round takes the classifier whose {error} is farthest from 1/2.", error=EPSILON
    ),
}
_VOTES = {
    "half_log": Text("A classifier's weight has the natural logarithm, with a half."),
    "log": Text("A classifier's weight has the natural logarithm, without a half."),
}
_UPDATES = {
    "both": Text("Before they are normalised, the weights of all the samples change."),
    "wrong_only": Text(
        "Before they are normalised, only the weights of misclassified samples change."
    ),
    "right_only": Text(
        "Before they are normalised, only the weights of rightly classified samples "
        "change, as in AdaBoost.M1."
    ),
}


def statement(spec: AdaBoostSpec) -> Statement:
    task = [Text("Run AdaBoost by hand.")]
    givens = [*_samples(spec), *_classifiers(spec)]
    if spec.training_error:
        task.append(
            Text(
                "Then classify each sample by the final vote, and find the training error."
            ).asking("training_error")
        )
    if spec.classify:
        task.append(points.CLASSIFY_TASK)
        givens.append(points.point_table(spec, points.TO_CLASSIFY, spec.classify))
    return Statement(task, givens, [*_round(spec), *_final_vote(spec)])


def _samples(spec: AdaBoostSpec) -> Iterator[Table]:
    columns: list[tuple[object, Sequence[object]]] = []
    if spec.names:
        columns.append((Text("Sample"), spec.names))
    if spec.x:
        columns += zip(points.axes_of(len(spec.x[0])), zip(*spec.x, strict=True), strict=True)
    if spec.y:
        columns.append((Symbol("y", key="y"), class_values(spec.y)))
    if spec.weights:
        columns.append((W, spec.weights))
    for weak, own in zip(spec.weak, spec.classifiers or (), strict=False):
        if own.outputs:
            columns.append((H.numbered(weak.name), class_values(own.outputs)))
    if columns:
        header, entries = zip(*columns, strict=True)
        yield points.numbered_table(spec, Text("Samples"), header, zip(*entries, strict=True))


def _classifiers(spec: AdaBoostSpec) -> Iterator[Table]:
    """Those that are given by their outputs stand in the table of the samples."""
    pairs = zip_longest(spec.weak, spec.classifiers or ())
    if rows := [[h.name, _described(spec, h)] for h, own in pairs if not (own and own.outputs)]:
        yield Table(Text("Weak classifiers"), [J, Text("What it does")], rows)


def _described(spec: AdaBoostSpec, weak: Weak) -> Text:
    if weak.stump:
        (axis, threshold, sign), classes = weak.stump, class_values(spec.classes)
        return Text(
            "{first} if {test}, else {second}",
            first=classes[sign < 0],
            second=classes[sign > 0],
            test=Formula(points.X.numbered(axis + 1), "≤", threshold),
        )
    names = [spec.sample_names[t] for t in sorted(weak.wrong)]
    return Text("is wrong for: {names}", names=names or "∅")


def _round(spec: AdaBoostSpec) -> Iterator[Text]:
    boost, w, u = AdaBoost(spec), letter(W.numbered("t")), letter(U.numbered("t"))
    member = Member(spec.weak[0], letter(EPSILON), letter(ALPHA))
    if any(own.outputs for own in spec.classifiers or ()):
        yield Text("The columns {h} show the classes that the weak classifiers give.", h=H)
    if not spec.weights:
        yield Text("Each sample starts with the weight 1/{count}.", count=spec.size).examined()
    yield Text(
        "A classifier's error {error} is the sum of the weights of the samples that it gets wrong.",
        error=EPSILON,
    ).examined()
    if spec.has_a_choice:
        yield from (_CHOICES[spec.choose], tie_convention(spec.ties))
    elif len(spec.weak) > 1:
        yield Text("The rounds take the classifiers in the order given.")
    vote = Formula(ALPHA, "=", boost.vote(member.error))
    yield Text("The weight of the round's classifier: {formula}.", formula=vote).examined(
        _VOTES[spec.alpha]
    )
    yield Text(
        "For a sample that it gets wrong, {wrong}. For any other, {right}.",
        wrong=Formula(u, "=", boost.raw(w, True, member)),
        right=Formula(u, "=", boost.raw(w, False, member)),
    ).examined(_UPDATES[spec.updating])
    yield Text(
        "The new weights are {formula}, where {sum}.",
        formula=Formula(w, "←", boost.normalised(u, letter(Z.symbol))),
        sum=Formula(Z.symbol, "=", "∑", u),
    )
    yield Plural("Work exactly {count} round.", "Work exactly {count} rounds.", spec.round_count)


def _final_vote(spec: AdaBoostSpec) -> Iterator[Text]:
    if spec.training_error or spec.classify:
        first, second = class_values(spec.classes)
        yield Text(
            "The final vote is {formula} over the rounds, where {output} is 1 if the classifier "
            "says {first}, and −1 if it says {second}. The sign of the vote gives the class.",
            formula=Formula(SCORE.symbol, "=", "∑", letter(ALPHA) * letter(H)),
            output=H,
            first=first,
            second=second,
        ).examined(
            *[
                Text(
                    "In the final vote, {first} counts as 1, and {second} as −1.",
                    first=first,
                    second=second,
                )
            ]
            * ((first, second) != (ONE, -ONE))
        )
        yield Text("A vote of exactly 0 misclassifies a sample. Write “none” as its class.")
