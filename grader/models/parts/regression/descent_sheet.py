"""The form of a gradient descent, and what its statement says of the training."""

from collections.abc import Iterator, Sequence

from grader.engine.events import Cell, Place
from grader.engine.expressions import Expr, letter
from grader.engine.forms import Block, Form
from grader.engine.prose import Formula, Matrix, Plural, Table, Text
from grader.models.parts import points, usual_names
from grader.models.parts.neuron.cells import RATE
from grader.models.parts.regression import linear
from grader.models.parts.regression.descent import ERROR, RIDGE, Descent, Row
from grader.models.parts.regression.linear import Coefficients
from grader.models.parts.regression.measures import N, defined
from grader.models.parts.rounds import epoch_axis, exact_epochs

TRAINING = Text("Train it by gradient descent.")
_WEIGHTS_AFTER = Text("Write the weights as they are after each update.").asking("w", "b")


def form(descent: Descent, before_predictions: Sequence[Block] = ()) -> Form:
    spec = descent.spec
    blocks = _training_blocks(descent) if spec.trains else []
    if spec.has_final_pass:
        title = Text("With the final weights") if spec.trains else Text("Calculation")
        place = "fit", points.counter(spec, len(descent.x))
        blocks.append(Block(place, descent.final_cells, title, descent.givens_in_rows))
        blocks.append(Block(("fit",), descent.evaluation_cells, title))
    blocks += [*before_predictions, *linear.prediction_blocks(spec, descent)]
    scored = next(block for block in blocks if len(block.place) == 2)
    has_steps = spec.trains and len(descent.x) * spec.epochs > 1
    instructions = [_WEIGHTS_AFTER] * spec.trains
    return Form(blocks, scored, instructions, meanings=linear.MEANINGS, has_steps=has_steps)


def _training_blocks(descent: Descent) -> list[Block]:
    spec, count = descent.spec, len(descent.x)
    epoch, size = epoch_axis(spec.epochs), spec.samples_in_a_step
    place, givens = (epoch, points.counter(spec, count)), descent.givens_in_rows
    step = [*[descent.loss_cell] * spec.step_loss, *descent.gradient_cells, *descent.weight_cells]
    if size > 1 and size == count:
        return [Block(place, descent.training_cells, givens=givens), Block((epoch,), step)]

    def omits(at: Place, cell: Cell) -> bool:
        return cell in step and not descent.ends_a_step(int(at[-1]))

    cells = [*descent.training_cells, *step]
    return [Block(place, cells, givens=givens, omits=omits if size > 1 else None)]


def weight_letters(descent: Descent) -> Coefficients:
    return descent.split([letter(cell.symbol) for cell in descent.weight_cells])


def givens(descent: Descent) -> list[Table | Matrix]:
    title = Text("Initial weights") if descent.spec.trains else Text("Weights")
    header = [cell.symbol for cell in descent.weight_cells]
    weights = Table(title, header, [[each.evaluate({}) for each in descent.start.all]])
    return [*linear.data_tables(descent.spec), weights]


def task(descent: Descent, training: Text) -> Iterator[Text]:
    spec, name = descent.spec, descent.loss_cell.symbol
    if spec.trains:
        yield training
    if spec.has_final_loss and spec.trains:
        yield Text("Then find {loss} with the final weights.", loss=name).asking("fit.loss")
    elif spec.has_final_loss:
        yield Text("Find {loss} on these samples.", loss=name).asking("fit.loss")
    if spec.final_gradient:
        yield Text("Find the gradient of {loss} for those weights.", loss=name).asking(
            "fit.g", "fit.gb"
        )


def conventions(descent: Descent, row: Row) -> Iterator[Text]:
    """From the loss on. `row` has the letters of one sample."""
    spec, w = descent.spec, weight_letters(descent)
    count = spec.samples_in_a_step if spec.trains else len(descent.x)
    rows = [row] * min(count, 2)  # terms that read alike are printed as one sum
    yield defined(descent.loss_cell, descent.total_loss(rows, w)).examined(*_loss_in_words(descent))
    if spec.trains or spec.final_gradient:
        yield Text("Gradient: {formulas}.", formulas=_gradient(descent, rows, w))
    if count > 1:
        yield Text("A sum runs over the {n} samples that are taken together.", n=N).examined()
    if spec.ridge:
        yield Text("Penalty: {ridge}.", ridge=Formula(RIDGE, "=", spec.ridge))
    if spec.trains:
        yield from _training_conventions(descent, w)
    if spec.trains and spec.has_final_pass and count < len(descent.x):
        yield _final_convention(descent, [row] * 2, w)


def error_convention(descent: Descent, error: Expr) -> Text:
    is_usual = descent.spec.error == "output-target"
    sign = usual_names.OUTPUT_MINUS_TARGET if is_usual else usual_names.TARGET_MINUS_OUTPUT
    return defined(ERROR, error).examined(sign)


def _loss_in_words(descent: Descent) -> Iterator[Text]:
    spec, ridge = descent.spec, letter(RIDGE)
    yield usual_names.loss(descent.loss)
    if len(descent.x) > 1 and (spec.samples_in_a_step > 1 or spec.has_final_pass):
        yield usual_names.reduction(spec.reduction)
    if spec.ridge:
        factors = {"whole": ridge, "half": ridge / 2, "half_mean": ridge / (2 * letter(N))}
        yield Text(
            "The loss has an L2 penalty with the factor {factor}. The bias has none.",
            factor=Formula(factors[spec.penalty]),
        ).needed()


def _gradient(descent: Descent, rows: Sequence[Row], w: Coefficients) -> list[Formula]:
    slopes = zip(descent.gradient_cells, descent.gradient(rows, w), strict=True)
    return [Formula(cell.symbol, "=", slope) for cell, slope in slopes]


def _final_convention(descent: Descent, rows: Sequence[Row], w: Coefficients) -> Text:
    loss = Formula(descent.loss_cell.symbol, "=", descent.total_loss(rows, w))
    gradient = _gradient(descent, rows, w) * descent.spec.final_gradient
    return Text(
        "With the final weights, all {n} samples are taken together: {formulas}.",
        n=N,
        formulas=[loss] * descent.spec.has_final_loss + gradient,
    ).examined(Text("With the final weights, all the samples are taken together."))


def _training_conventions(descent: Descent, w: Coefficients) -> Iterator[Text]:
    spec, size = descent.spec, descent.spec.samples_in_a_step
    new = descent.stepped(w, [letter(cell.symbol) for cell in descent.gradient_cells])
    formulas = [Formula(old, "←", each) for old, each in zip(w.all, new, strict=True)]
    if size == 1:
        yield Text("Update the weights after each sample: {formulas}.", formulas=formulas).examined(
            usual_names.ONLINE
        )
    elif size == len(descent.x):
        yield Text(
            "Update the weights together, once in an epoch: {formulas}.", formulas=formulas
        ).examined(Text("Learning is in batch mode, with one update in an epoch."))
    else:
        yield Plural(
            "Update the weights after every {count} sample and after the last: {formulas}.",
            "Update the weights after every {count} samples and after the last: {formulas}.",
            size,
            formulas=formulas,
        ).examined(
            Text("The size of a mini-batch is {size}. The last one may be smaller.", size=size)
        )
    yield Text("Learning rate: {rate}.", rate=Formula(RATE, "=", spec.learning_rate))
    yield exact_epochs(spec.epochs)
