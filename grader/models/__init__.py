"""One package for each algorithm, each loaded when a spec first names it."""

from importlib import import_module

from grader.models.model import Model

NAMES = ("perceptron", "delta_rule")


def model_named(name: str) -> Model:
    model: Model = import_module(f"{__name__}.{name}").MODEL
    return model
