"""The variants of a method by their usual names, for a sheet that prints no formula."""

from grader.engine.expressions import Symbol
from grader.engine.prose import Text

ONLINE = Text("Learning is online, sample by sample.")
IN_ORDER = Text("Take the samples in the order given.")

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
