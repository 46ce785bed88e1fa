"""One package for each algorithm, each loaded when a spec first names it."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from grader.models.model import Model

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINTS = "tracegrade.models"
BUNDLED = (
    "forward_pass",
    "perceptron",
    "multiclass_perceptron",
    "hebb",
    "delta_rule",
    "stochastic_approximation",
    "backprop",
    "hopfield",
    "kohonen",
    "kmeans",
    "minimum_distance",
    "knn",
    "bayes",
    "naive_bayes",
    "gaussian_bayes",
    "id3",
    "q_learning",
)


class BrokenPluginError(Exception):
    """Another package declares a model, but does not supply it."""


def names() -> list[str]:
    return list(dict.fromkeys([*BUNDLED, *plugins()]))


def model_named(name: str) -> Model:
    if name in BUNDLED:
        model: Model = import_module(f"{__name__}.{name}").MODEL
        return model
    source = plugins()[name]
    try:
        model = source.load()
    except Exception as error:
        cause = f"{source.value} cannot be loaded ({error}); mend or reinstall its package"
        raise BrokenPluginError(cause) from error
    if not isinstance(model, Model) or model.name != name:
        raise BrokenPluginError(f"{source.value} is not a Model with the name {name}")
    return model


@cache
def plugins() -> Mapping[str, "EntryPoint"]:
    from importlib.metadata import entry_points  # slow, and a bundled model needs none of it

    return {entry.name: entry for entry in entry_points(group=ENTRY_POINTS)}
