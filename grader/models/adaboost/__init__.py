"""AdaBoost for two classes, with decision stumps or with given weak classifiers."""

from collections.abc import Iterator
from itertools import pairwise

from grader.engine.expressions import LOG10, Call, KeyPath, constant
from grader.engine.forms import Axis, Block, Form
from grader.engine.prose import Text
from grader.models.adaboost.procedure import (
    ALPHA,
    ERROR,
    SCORE,
    SKILLS,
    TRAINING_ERROR,
    VOTE,
    AdaBoost,
    J,
    U,
    W,
    Z,
)
from grader.models.adaboost.spec import AdaBoostSpec
from grader.models.adaboost.statement import statement
from grader.models.model import Area, Model, WrongRule
from grader.models.parts import points
from grader.models.parts.rounds import round_axis
from grader.models.variation import Variation


def form(spec: AdaBoostSpec) -> Form:
    boost, rounds = AdaBoost(spec), round_axis(spec.round_count)
    results = [VOTE, *boost.raw_cells, Z, *boost.weight_cells]
    if spec.has_a_choice:
        names = () if spec.has_numbered_classifiers else boost.choice.labels
        rows = Axis("j", len(spec.weak), J, aliases=("classifier", "h", "stump"), names=names)
        blocks = [Block((rounds, rows), [ERROR]), Block((rounds,), [boost.choice, *results])]
    else:
        blocks = [Block((rounds,), [ERROR, *results], Text("Rounds"))]
    if spec.training_error:
        samples = points.counter(spec, spec.size)
        blocks.append(Block(("vote", samples), [SCORE, boost.answer], Text("The final vote")))
        blocks.append(Block(("final",), [TRAINING_ERROR], points.RESULT))
    if givens := points.givens_of(spec.classify, "classify"):
        place = ("classify", points.counter(spec, len(givens)))
        blocks.append(Block(place, [SCORE, boost.answer], points.CLASSIFICATION, givens))
    in_order = Text("{raw} and {new} have an entry for each sample, in order.", raw=U, new=W)
    return Form(blocks, blocks[0], [in_order])


def wrong_rules(spec: AdaBoostSpec) -> Iterator[WrongRule]:
    if spec.round_count > 1 or spec.weights:
        yield WrongRule(
            "mistakes_counted",
            "error",
            Text("the mistakes were counted instead of weighted"),
            {"error": lambda self, weak, w: constant(len(weak.wrong)) / len(w)},
        )
    other_factor = Text("the factor ½ was left out of {alpha}", alpha=ALPHA)
    if spec.alpha == "log":
        other_factor = Text("{alpha} was halved", alpha=ALPHA)
    yield WrongRule("other_factor", "vote", other_factor, {"is_halved": spec.alpha == "log"})
    yield WrongRule(
        "other_logarithm",
        "vote",
        Text("the logarithm to base 10 was taken instead of the natural one"),
        {"logarithm": lambda self, odds: Call(LOG10, odds)},
    )
    yield WrongRule(
        "update_reversed",
        "update",
        Text("the samples that were right gained weight, instead of those that were wrong"),
        {"raw": lambda self, w, is_wrong, member: AdaBoost.raw(self, w, not is_wrong, member)},
    )
    raw = {"normalised": lambda self, raw, z: raw}
    yield WrongRule("not_normalised", "update", Text("the weights were not normalised"), raw)


def _alternatives(spec: AdaBoostSpec, path: KeyPath) -> list[str]:
    return spec.sample_names if "misclassifies" in path else spec.classes


def _is_as_plain(example: AdaBoostSpec, variant: AdaBoostSpec) -> bool:
    """Given classifiers stay on their side of chance, and the samples are as easy to read."""
    if example.classifiers and _beat_chance(example) != _beat_chance(variant):
        return False
    return all(holds(variant) for holds in (_is_sorted, _is_off_the_thresholds) if holds(example))


def _beat_chance(spec: AdaBoostSpec) -> list[bool]:
    return [2 * len(each.wrong) < spec.size for each in spec.weak]


def _is_sorted(spec: AdaBoostSpec) -> bool:
    return all(len(a) == 1 and a < b for a, b in pairwise(spec.x or ()))


def _is_off_the_thresholds(spec: AdaBoostSpec) -> bool:
    stumps = [each.stump for each in spec.weak if each.stump]
    xs = [*(spec.x or ()), *(spec.classify or ())]
    return all(x[stump.axis] != stump.threshold for x in xs for stump in stumps)


MODEL = Model(
    name="adaboost",
    title=Text("AdaBoost"),
    spec=AdaBoostSpec,
    skills=SKILLS,
    form=form,
    procedure=AdaBoost,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=Variation(
        placed=("x", "classify"),
        axes=("x", "classify"),
        columns=("y", "classifiers.*.outputs", "classifiers.*.misclassifies"),
        alternatives=_alternatives,
        is_sensible=_is_as_plain,
        tables=(),  # its points stand for nothing, so they have no trend to keep
        may_be_uglier=True,  # every α takes a calculator anyway
    ),
    area=Area.CLASSIFIERS,
    common_names=("boosting", "ensemble", "decision stump"),
)
