"""The softmax classifier: scores, probabilities, the cross-entropy, and a step on its gradient."""

from collections.abc import Iterator

from grader.engine.expressions import Symbol
from grader.engine.pictures import Bar, Bars, Board, Tile
from grader.engine.prose import Shown, Statement, Table, Text
from grader.models.formulas import Formulas, Mistake, Numbers, formula_model
from grader.models.model import Area
from grader.models.parts import usual_names
from grader.models.parts.choosing import tie_convention
from grader.models.softmax.spec import SoftmaxSpec
from grader.models.variation import Variation

MOST_DRAWN = 12
TRUE_CLASS = Symbol("c", key="c")

# With `has_rows`, each array has one more axis in front, for the samples.
ALGORITHM = """
def logarithm_of(v):
    return log(v) if logarithm == "e" else log2(v) if logarithm == "2" else log10(v)

def for_each_class(v):
    return v[:, None] if has_rows else v

def cooled(v):
    return v / T if has_temperature else v

def averaged(v):
    return v / len(p) if has_rows and reduction == "mean" else v

def products():
    return x @ W.T if has_rows else W @ x

def of_true_class():
    return [p[t, c[t] - 1] for t in range(len(p))] if has_rows else p[c - 1]

if has_weights:
    z = products() + b if has_bias else products()  # logit
if has_scores:
    if subtract_max:
        u = z - for_each_class(max(z, axis=-1))  # logit less the greatest
    e = exp(cooled(u if subtract_max else z))    # exponential
    S = sum(e, axis=-1)                          # sum of the exponentials
    p = e / for_each_class(S)                    # probability
if classify:
    y_hat = argmax(p, axis=-1)  # likeliest class
if has_target:
    L = -logarithm_of(of_true_class())  # cross-entropy
    if has_rows:
        J = averaged(sum(L))  # loss of all the samples
if has_gradient:
    delta = cooled(p - y)  # gradient by the logits
    if has_weights:
        G = averaged(delta.T @ x) if has_rows else outer(delta, x)  # gradient by the weights
    if has_bias and has_rows:
        g = averaged(sum(delta, axis=0))  # gradient by the biases
if has_rate:
    W = W - eta * G  # new weight
    if has_bias:
        b = b - eta * (g if has_rows else delta)  # new bias
"""

MISTAKES = [
    Mistake(
        "not_exponentiated",
        Text("the scores themselves were divided by their sum, without the exponential"),
        "if has_scores and not subtract_max: e = cooled(z)",
    ),
    Mistake(
        "exponent_sign",
        Text("the exponent got a minus sign, as in the sigmoid"),
        "if has_scores: e = exp(-cooled(u if subtract_max else z))",
    ),
    Mistake(
        "temperature_left_out",
        Text("the scores were not divided by the temperature"),
        "if has_temperature: e = exp(u if subtract_max else z)",
    ),
    Mistake(
        "other_base",
        Text("the logarithm was taken to another base"),
        """
if has_rows and has_target:
    L = -log10(of_true_class()) if logarithm == "e" else -log(of_true_class())
""",
    ),
    Mistake(
        "predicted_class_used",
        Text("the loss was taken for the likeliest class instead of the true one"),
        "if has_rows and has_target: L = -logarithm_of(max(p, axis=-1))",
    ),
    Mistake(
        "gradient_sign",
        Text("the gradient has the opposite sign"),
        "if has_gradient: delta = cooled(y - p)",
    ),
]


def statement(spec: SoftmaxSpec, derived: Statement) -> Statement:
    givens = list(derived.givens)
    if spec.classes:
        rows = list(enumerate(map(Shown, spec.classes), 1))
        givens.insert(0, Table(Text("Classes"), [Text("Index"), Text("Class")], rows))
    conventions = [tie_convention(spec.ties)] * spec.classify
    conventions += map(Text.for_closed_book, _in_words(spec))
    return derived._replace(task=list(_task(spec)), givens=givens, conventions=conventions)


def _in_words(spec: SoftmaxSpec) -> Iterator[Text]:
    givens = [
        ("z", Text("logit"), spec.scores),
        ("p", Text("probability"), spec.probabilities),
        ("x", Text("inputs"), spec.x),
        ("W", Text("weights, with a row for each class"), spec.weights),
        ("b", Text("bias"), spec.bias),
        ("T", Text("temperature"), spec.temperature != 1),
        ("y", Text("the true class, one-hot"), spec.has_gradient),
    ]
    meanings = [(Symbol(key, key=key), words) for key, words, is_given in givens if is_given]
    rate = Symbol("η", key="eta"), Text("learning rate")
    yield usual_names.letters(*meanings, *[rate] * bool(spec.learning_rate))
    if spec.subtract_max:
        yield Text("First subtract the greatest logit.")
    if spec.target:
        yield Text("Work with logarithms to the base {base}.", base=spec.logarithm)
    if spec.target and spec.has_rows:
        yield usual_names.reduction(spec.reduction)


def _task(spec: SoftmaxSpec) -> Iterator[Text]:
    if not spec.probabilities:
        yield Text("Find the probability of each class by the softmax.").asking("p")
    if spec.has_rows:
        yield Text("Each sample has a row of its own.").needed()
    if spec.classify:
        yield Text("Name the likeliest class.").asking("y_hat")
    if spec.target:
        yield Text("The true class has the index {c}.", c=TRUE_CLASS).needed()
        yield Text("Find the cross-entropy.").asking("L", "J")
    if spec.has_gradient:
        yield Text("Find the gradient of the cross-entropy.").asking("delta", "G", "g")
    if spec.learning_rate:
        yield Text("Then make one step of gradient descent.").asking("W", "b")


def picture(spec: SoftmaxSpec, before: Numbers, now: Numbers) -> Bars | Board | None:
    """The true class stands out, or without one the likeliest."""
    if max(spec.shape) > MOST_DRAWN:
        return None
    rows = now["p"] if spec.has_rows else [now["p"]]
    marked = spec.true_classes or [row.index(max(row)) + 1 for row in rows]
    if not spec.has_rows:
        named = enumerate(zip(spec.names, rows[0], strict=True), 1)
        bars = [Bar(Shown(name), p, k in marked) for k, (name, p) in named]
        return Bars(Text("The probability of each class"), bars)
    tiles = [
        [Tile([Shown(p)], "tinted" if k == own else "plain") for k, p in enumerate(row, 1)]
        for row, own in zip(rows, marked, strict=True)
    ]
    return Board(Text("The probabilities, with a row for each sample"), tiles)


MODEL = formula_model(
    Formulas(algorithm=ALGORITHM, mistakes=MISTAKES, statement=statement, picture=picture),
    name="softmax",
    title=Text("Softmax and cross-entropy"),
    spec=SoftmaxSpec,
    area=Area.REGRESSION,
    common_names=("multinomial logistic regression", "categorical cross-entropy", "logits"),
    variation=Variation(
        signed=("scores", "x", "weights", "bias"),
        positive=("probabilities",),
        summed={"probabilities": (-1,)},
    ),
)
