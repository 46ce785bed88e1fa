"""The rules of a Bayes decision: as a sheet states them, and as students get them wrong."""

from collections.abc import Iterator

from grader.engine.expressions import Expr, constant, letter, total
from grader.engine.prose import Formula, Shown, Table, Text
from grader.models.model import WrongRule
from grader.models.parts.arrays import Quantities
from grader.models.parts.choosing import REVERSED_CHOICE, tie_convention
from grader.models.parts.deciding import cells
from grader.models.parts.deciding.cells import LOSS, K
from grader.models.parts.deciding.procedure import Decider, given_losses
from grader.models.parts.deciding.spec import Cutoff, DecidingSpec

LEAST_ERROR = Text("Decide so that an error is least likely.")
LEAST_RISK = Text("Decide so that the risk is least.")
_UNDIVIDED_RISKS = Text("The risks are not normalised by the evidence.")


def loss_tables(spec: DecidingSpec) -> Iterator[Table]:
    if spec.loss is None:
        return
    truths: list[object] = [Text("it is {name}", name=name) for name in spec.names]
    choices: list[object] = [Text("choose {name}", name=name) for name in spec.names]
    choices += map(Shown, spec.decisions[len(choices) :])
    rows, columns = (truths, choices) if spec.loss_rows == "class" else (choices, truths)
    body = [[name, *row] for name, row in zip(rows, spec.loss, strict=True)]
    yield Table(Text("Losses"), [LOSS, *columns], body)


def joint_convention(decider: Decider) -> Text:
    joint = decider.joint(letter(cells.likelihood_of(K)), letter(cells.prior_of(K)))
    formula = Formula(cells.joint_of(K), "=", joint)
    return Text("Joint score of class {k}: {formula}.", k=K, formula=formula)


def posterior_convention(decider: Decider) -> Text:
    joint, evidence = letter(cells.joint_of(K)), letter(cells.EVIDENCE.symbol)
    return Text(
        "Evidence: {evidence}. Posterior: {posterior}.",
        evidence=Formula(evidence, "=", "∑", joint),
        posterior=Formula(letter(cells.posterior_of(K)), "=", decider.posterior(joint, evidence)),
    )


def decision_conventions(decider: Decider) -> Iterator[Text]:
    spec = decider.spec
    score = letter(cells.posterior_of(K) if spec.normalise else cells.joint_of(K))
    if spec.normalise:
        yield posterior_convention(decider)
    if spec.cutoff:
        yield _cutoff_convention(spec, spec.cutoff)
    elif spec.loss is None:
        yield Text("Choose the class with the greatest {score}.", score=Formula(score)).examined(
            LEAST_ERROR
        )
    else:
        loss = letter(LOSS.numbered(*("kj" if spec.loss_rows == "class" else "jk")))
        yield Text(
            "Risk of each decision: {formula}, summed over the classes. Choose the least risk.",
            formula=Formula(cells.risk_of("j"), "=", "∑", loss * score),
        ).examined(LEAST_RISK, *[_UNDIVIDED_RISKS] * (not spec.normalise))
    yield tie_convention(spec.ties)


def _cutoff_convention(spec: DecidingSpec, cutoff: Cutoff) -> Text:
    threshold = Formula(cells.THETA, "=", cutoff.level)
    if cutoff.otherwise not in spec.names:
        return Text(
            "Choose the class with the greatest {score}. If that is below {threshold}, write "
            "“{reject}” instead.",
            score=cells.posterior_of(K),
            threshold=threshold,
            reject=Shown(cutoff.otherwise),
        )
    (name,) = (each for each in spec.names if each != cutoff.otherwise)
    return Text(
        "Choose {name} if {score} is above {threshold}, and {other} if it is below.",
        name=name,
        score=cells.posterior_of(name),
        threshold=threshold,
        other=cutoff.otherwise,
    )


def threshold_convention(decider: Decider, priors: Quantities) -> Text:
    first, second = (letter(cells.likelihood_of(name)) for name in decider.spec.names)
    return Text(
        "Class {name} is chosen when {ratio} exceeds {threshold}.",
        name=decider.spec.names[0],
        ratio=Formula(first / second),
        threshold=Formula(letter(cells.THRESHOLD.symbol), "=", decider.threshold(priors)),
    ).examined(
        LEAST_RISK if decider.spec.loss else LEAST_ERROR,
        Text("The likelihood ratio has class {name} in its numerator.", name=decider.spec.names[0]),
    )


def prior_left_out(**own_formulas: object) -> WrongRule:
    """`own_formulas` replace those of a model's own that hold a prior."""
    changes = {
        "joint": lambda self, likelihood, prior: likelihood,
        "threshold": _threshold_without_priors,
    }
    return WrongRule(
        "prior_left_out", "score", Text("the prior was left out"), changes | own_formulas
    )


def _threshold_without_priors(decider: Decider, priors: Quantities) -> Expr:
    if decider.losses is None:
        return constant(1)
    (right1, wrong1), (wrong2, right2) = decider.losses
    return (wrong2 - right2) / (wrong1 - right1)


WORST_CHOSEN = WrongRule(
    "worst_chosen",
    "choice",
    Text("the comparison was reversed, so the worst choice was taken"),
    REVERSED_CHOICE,
)


def wrong_decisions(spec: DecidingSpec, *, has_posteriors: bool = True) -> Iterator[WrongRule]:
    """A decision by the likelihood ratio has no posteriors, and no risks either."""
    if has_posteriors and spec.normalise:
        undivided = Text("the joint score was not divided by the evidence")
        posterior = {"posterior": lambda self, joint, evidence: joint}
        yield WrongRule("evidence_left_out", "posterior", undivided, posterior)
    if spec.cutoff:
        ignored = Text("the greatest posterior was chosen, without regard to the threshold")
        yield WrongRule("threshold_ignored", "choice", ignored, {"cutoff": None})
    if has_posteriors and spec.loss:
        from_joints = Text("the risks were taken from the joint scores instead of the posteriors")
        divided = Text("the risks were taken from the posteriors instead of the joint scores")
        description = from_joints if spec.normalise else divided
        yield WrongRule(
            "other_risk_scale", "risk", description, {"risk_weights": _other_risk_weights}
        )
    if spec.loss and len(spec.decisions) == len(spec.names):
        swapped = Text("the loss table was read with its rows and columns exchanged")
        changes = {"losses": given_losses(spec, transposed=True)}
        yield WrongRule("loss_transposed", "risk", swapped, changes)


def _other_risk_weights(decider: Decider, joints: Quantities, posteriors: Quantities) -> Quantities:
    return joints if posteriors else [each / total(joints) for each in joints]


def other_divisor(right: str) -> WrongRule:
    """For a procedure with the attribute `lost_degrees`."""
    used, due = ("n − 1", "n") if right == "n" else ("n", "n − 1")
    description = Text("the sum was divided by {used} instead of {right}", used=used, right=due)
    return WrongRule("other_divisor", "scatter", description, {"lost_degrees": int(right == "n")})
