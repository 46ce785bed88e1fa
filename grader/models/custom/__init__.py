"""An algorithm that the author writes in the spec, as formulas. All else is derived from it."""

from importlib.resources import files
from typing import Any, NoReturn

from grader.engine.prose import Text
from grader.models.custom.digits import precision_for
from grader.models.custom.spec import CustomSpec
from grader.models.model import Model


def fitted(model: Model, spec: CustomSpec) -> tuple[Model, CustomSpec]:
    from grader.models.custom import fitting  # it brings numpy, which `grader list` does not need

    return fitting.fitted(model, spec), spec


def _unfitted(_: Any) -> NoReturn:
    raise TypeError("this model must first be fitted to a spec")


MODEL = Model(
    name="custom",
    title=Text("Calculation by hand"),
    spec=CustomSpec,
    skills=(),
    form=_unfitted,
    procedure=_unfitted,
    statement=_unfitted,
    wrong_rules=_unfitted,
    fitted=fitted,
    precision_for=precision_for,
    gathers_terms=False,
    starter=files(__name__) / "starter.yaml",
)
