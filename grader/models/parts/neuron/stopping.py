"""The end of an epoch: the second pass and the stop rule, as worked and as stated."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from grader.engine.decisions import Decision, Unchanged, Within
from grader.engine.events import Line
from grader.engine.expressions import Expr, Symbol, letter
from grader.engine.prose import Box, Formula, Heading, Text
from grader.engine.tape import Tape
from grader.models.parts import rounds
from grader.models.parts.neuron import cells
from grader.models.parts.neuron.neuron import Inputs, Neuron, Weights
from grader.models.parts.neuron.spec import StoppingSpec

SECOND_PASS = Heading(Text("Error with the epoch's last weights"))
BATCH_UPDATE = Text("The epoch's corrections are now added together.")
NEXT_EPOCH = Text("Go on to the next epoch.")
NONE_CHANGED = Text("No weight changed in this epoch.")
SOME_CHANGED = Text("The weights changed in this epoch.")
STOPS = Text("Training stops.")
OUT_OF_EPOCHS = Text("No further epoch is allowed.")
UNTIL_UNCHANGED = Text("Stop after an epoch in which no weight changed.")


class CheckedNeuron(Neuron):
    spec: StoppingSpec

    def second_pass(self, tape: Tape, epoch: int, history: Sequence[Weights]) -> Iterator[Line]:
        """Each sample's sum again, with the epoch's last weights."""
        tape.show(SECOND_PASS)
        w = self.weights_to_check(history)
        for x, _ in tape.rows(self.samples, epoch):
            yield tape.record(cells.CHECK_S, self.second_sum(x, w))
        tape.at(epoch)

    def weights_to_check(self, history: Sequence[Weights]) -> Weights:
        return history[-1]

    def second_sum(self, x: Inputs, w: Weights) -> Expr:
        return self.net_input(x, w)

    def stops(self, tape: Tape, epoch: int, error: Line | None, history: Sequence[Weights]) -> bool:
        """Apply the stop rule. `history` has the epoch's first weights and those of each step."""
        if self.spec.fixed_epochs is not None:
            return False
        rule = None if error is None else Within(error, self.spec.stop.tolerance)
        return training_stops(tape, rule, history, is_last=epoch >= self.spec.stop.max_epochs)


def training_stops(
    tape: Tape, rule: Decision | None, history: Sequence[Weights], *, is_last: bool
) -> bool:
    """Without a `rule`, after an epoch that changed nothing."""
    changes = (pair for old, new in pairwise(history) for pair in zip(old, new, strict=True))
    test = Unchanged(changes) if rule is None else rule
    stopped = rounds.stops(tape, cells.STOP, test, is_last=is_last)
    if rule is None and not is_last:
        tape.show(NONE_CHANGED if stopped else SOME_CHANGED)
    tape.show(STOPS if stopped else NEXT_EPOCH)
    if is_last:
        tape.show(OUT_OF_EPOCHS)
    return stopped


def final_output(spec: StoppingSpec, output: Symbol) -> Expr:
    """The output that the epoch error is taken from."""
    return letter(output._replace(mark="′") if spec.error_pass == "final_weights" else output)


def batch_convention(formulas: Sequence[Formula]) -> Text:
    return Text(
        "Keep the weights fixed during an epoch. After its last sample, add the corrections "
        "of all samples, each as in {formulas}.",
        formulas=formulas,
    ).examined(
        Text("Learning is in batch mode: an epoch's corrections are summed, and not averaged.")
    )


def _error_convention(spec: StoppingSpec, error: object) -> Text:
    if spec.error_pass == "running":
        return Text(
            "Epoch error: {formula}, from the values found during the epoch.", formula=error
        )
    return Text(
        "Epoch error: {formula}, over a second pass through the samples with the epoch's "
        "last weights. A prime (′) marks the values of that pass.",
        formula=error,
    )


def stopping_conventions(spec: StoppingSpec, loss: Expr, error_name: Text) -> Iterator[Text]:
    """The epoch's error as a sum of `loss`, and the stop rule."""
    if spec.error_pass != "none":
        error = Formula(cells.EPOCH_ERROR, "=", "∑", loss)
        told = _error_convention(spec, error).examined(_error_convention(spec, error_name))
        # With a fixed number of epochs, nothing but the error itself depends on it.
        yield told.asking("error", "check_s", "check_y") if spec.fixed_epochs else told
    if spec.fixed_epochs is not None:
        yield rounds.exact_epochs(spec.fixed_epochs)
        return
    if spec.error_pass == "none":
        yield UNTIL_UNCHANGED
    else:
        yield Text("Stop when {condition}.", condition=_stop_condition(spec))
    yield rounds.most_epochs(spec.stop.max_epochs)


def ending_boxes(spec: StoppingSpec) -> Iterator[Box]:
    """What a flowchart has after the last sample of an epoch."""
    if spec.mode == "batch":
        yield Box(Text("Update the weights"))
    if spec.error_pass != "none":
        yield Box(Text("Compute the epoch error {error}", error=cells.EPOCH_ERROR))
    last = spec.stop.max_epochs
    if spec.fixed_epochs is not None:
        question = Text("Last epoch?")
    elif spec.error_pass == "none":
        question = Text("No weight changed, or epoch {last}?", last=last)
    else:
        question = Text("{condition}, or epoch {last}?", condition=_stop_condition(spec), last=last)
    yield Box(question, no=1)


def _stop_condition(spec: StoppingSpec) -> Formula:
    tolerance = spec.stop.tolerance
    return Formula(cells.EPOCH_ERROR, "<" if tolerance else "=", tolerance)
