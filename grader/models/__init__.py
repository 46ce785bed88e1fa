"""Finds the models, and loads each one when a spec first names it.

A bundled model is a YAML file in this folder, or a module or package here that assigns `MODEL`.
Another package adds its own by an entry point.
"""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, cast

from grader.errors import Message
from grader.models.model import Model

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINTS = "tracegrade.models"
_FOLDER = Path(__file__).parent


def _is_a_model(path: Path) -> bool:
    """Reads the source, since importing every model would slow the start of each command."""
    if path.name.startswith(("_", ".")):
        return False
    if path.suffix == ".yaml":
        return True
    source = path if path.suffix == ".py" else path / "__init__.py"
    return source.is_file() and b"\nMODEL" in source.read_bytes()


BUNDLED = tuple(sorted({path.stem for path in _FOLDER.iterdir() if _is_a_model(path)}))


class BrokenPluginError(Exception):
    """Another package declares a model, but does not supply it."""


def names() -> list[str]:
    """The bundled models in alphabetical order, and then those of other packages."""
    return list(dict.fromkeys([*BUNDLED, *sorted(plugins())]))


def model_named(name: str) -> Model:
    return _bundled(name) if name in BUNDLED else _plugged_in(name)


def _bundled(name: str) -> Model:
    if (_FOLDER / f"{name}.yaml").is_file():
        return cast(Model, import_module(f"{__name__}.custom.files").bundled_model(name))
    return cast(Model, import_module(f"{__name__}.{name}").MODEL)


def _plugged_in(name: str) -> Model:
    source = plugins()[name]
    try:
        model: object = source.load()
    except Exception as error:
        cause = Message(
            "{value} cannot be loaded ({error}); mend or reinstall its package",
            value=source.value,
            error=error,
        )
        raise BrokenPluginError(cause) from error
    if not isinstance(model, Model) or model.name != name:
        raise BrokenPluginError(
            Message("{value} is not a Model with the name {name}", value=source.value, name=name)
        )
    return model


@cache
def plugins() -> Mapping[str, "EntryPoint"]:
    from importlib.metadata import entry_points  # slow, and a bundled model needs none of it

    return {entry.name: entry for entry in entry_points(group=ENTRY_POINTS)}
