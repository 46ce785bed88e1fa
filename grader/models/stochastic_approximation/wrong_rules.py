"""How students get stochastic approximation wrong."""

from collections.abc import Iterator

from grader.engine.prose import Text
from grader.models.model import WrongRule
from grader.models.parts.neuron.wrong_rules import wrong_sums, wrong_updates
from grader.models.stochastic_approximation.spec import ApproximationSpec


def wrong_rules(spec: ApproximationSpec) -> list[WrongRule]:
    description = Text("the gradient is that of another loss than this exercise's")
    others = [loss for loss in ("half_squared", "squared", "absolute") if loss != spec.loss]
    losses = [WrongRule("other_loss", "gradient", description, {"loss": loss}) for loss in others]
    return [*wrong_sums(spec), *wrong_updates(spec), *losses, *_wrong_gains(spec)]


def _wrong_gains(spec: ApproximationSpec) -> Iterator[WrongRule]:
    c, delay, listed = gain = spec.gain
    if spec.most_epochs > 1 and (listed or delay is not None):
        restarted = Text("the count of steps began again in each epoch")
        yield WrongRule("gain_restarted", "gain", restarted, {"gain_restarts": True})
    if delay is None:
        return
    first = gain._replace(c=c / (spec.first_index + delay), delay=None)
    yield WrongRule("gain_constant", "gain", Text("the first gain was kept"), {"schedule": first})
    for other in (delay - 1, delay + 1):
        if other + spec.first_index > 0:
            changes = {"schedule": gain._replace(delay=other)}
            yield WrongRule("gain_shifted", "gain", Text("the steps were counted one off"), changes)
