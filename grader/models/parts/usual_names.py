"""The variants of a method by their usual names, for a sheet that prints no formula."""

from grader.engine.expressions import Symbol
from grader.engine.prose import Text

ONLINE = Text("Learning is online, sample by sample.")
IN_ORDER = Text("Take the samples in the order given.")
TARGET_MINUS_OUTPUT = Text("An error is positive where the output is too low.")
OUTPUT_MINUS_TARGET = Text("An error is positive where the output is too high.")

ACTIVATIONS = {
    "linear": Text("the identity"),
    "sigmoid": Text("the logistic sigmoid"),
    "bipolar_sigmoid": Text("the bipolar sigmoid"),
    "tanh": Text("tanh"),
    "relu": Text("ReLU"),
    "softmax": Text("softmax"),
    "square": Text("the square of the sum"),
    "cube": Text("the cube of the sum"),
}
LOSSES = {
    "squared": Text("the squared error, without a half"),
    "half_squared": Text("half the squared error"),
    "log_likelihood": Text("the log-likelihood, with natural logarithms, which is to be raised"),
    "absolute": Text("the absolute error"),
    "cross_entropy": Text("the cross-entropy, with natural logarithms"),
}


def activation(name: object) -> Text:
    return Text("Activation: {name}.", name=name)


def loss(name: str) -> Text:
    return Text("Loss: {formula}.", formula=LOSSES[name])


def target(symbol: Symbol) -> Text:
    return Text("{target} is the target.", target=symbol)


def divisor(lost_degrees: int) -> Text:
    return Text(
        "In variances and covariances of n samples, the divisor is {divisor}.",
        divisor="n − 1" if lost_degrees else "n",
    )


def letters(*meanings: tuple[object, Text]) -> Text:
    """What the givens' letters mean, where only formulas would show it."""
    named = [Text("{name} ({value})", name=name, value=meaning) for name, meaning in meanings]
    return Text("Given: {meanings}.", meanings=named)


def reduction(name: str) -> Text:
    if name == "mean":
        return Text("The loss of several samples is their mean.")
    return Text("The loss of several samples is their sum.")
