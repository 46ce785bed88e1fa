"""A model that is a file: a `custom` spec, whose givens and settings other specs may replace."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import Field, create_model

from grader.engine.prose import Text
from grader.engine.solving import UnsolvableError
from grader.errors import Message, quoted, suggestion
from grader.models.custom import MODEL, fitted
from grader.models.custom.spec import CustomSpec, Numbers, shape_of
from grader.models.model import Model
from grader.models.spec import Flaw, Spec

_SORTS = ("One number.", "A list of numbers.", "A matrix, as a list of rows.")
_PRECISIONS = frozenset(("decimals", "significant"))


@cache
def bundled_model(name: str) -> Model:
    text = (Path(__file__).parent.parent / f"{name}.yaml").read_text(encoding="utf-8")
    return model_of(name, CustomSpec.model_validate(yaml.load(text, yaml.BaseLoader)))


def model_of(name: str, file: Spec) -> Model:
    """A spec for it takes the keys of `custom`, and a key for each given and each setting."""
    assert isinstance(file, CustomSpec)
    fields: dict[str, Any] = {
        key: (field.rebuild_annotation(), Field(None, description=field.description))
        for key, field in CustomSpec.model_fields.items()
        if key in ("given", "labels", "ties", "max_rounds", "wrong", "picture")
    }
    for key, numbers in file.given.items():
        if _is_free(key):
            sort = _SORTS[min(len(shape_of(numbers)), 2)]
            fields[key] = (Numbers, Field(None, description=sort))
    for key, words in file.settings.items():
        if _is_free(key):
            fields[key] = (Literal[*words], Field(words[0], description="A convention."))
    title = Text(file.title["en"]) if name != MODEL.name else MODEL.title
    spec = create_model("FileSpec", __base__=_FileSpec, **fields)
    return replace(
        MODEL, name=name, title=title, spec=spec, fitted=partial(_fitted, file), starter=None
    )


class _FileSpec(Spec):
    def flaws(self) -> Iterator[Flaw]:
        """Its letters are checked once its algorithm is known."""
        return self.either("decimals", "significant")


def _is_free(key: str) -> bool:
    """Any other given can be replaced only under `given`."""
    return (
        key != "given"
        and not key.startswith(("_", "model_"))
        and not (key in Spec.model_fields or hasattr(_FileSpec, key))
    )


def _fitted(file: CustomSpec, model: Model, own: Spec) -> tuple[Model, CustomSpec]:
    """The file's spec with all that the `own` one says. Raises UnsolvableError."""
    changes = {key: getattr(own, key) for key in own.model_fields_set}
    settings = dict(file.settings)
    for key in filter(_is_free, settings.keys() & changes.keys()):
        settings[key] = list(dict.fromkeys([changes.pop(key), *settings[key]]))
    given = _givens(file, changes)
    if changes.keys() & _PRECISIONS:
        file = CustomSpec.model_construct(
            **{key: getattr(file, key) for key in file.model_fields_set - _PRECISIONS}
        )
    changes["wrong"] = file.wrong | changes.get("wrong", {})
    whole = file.model_copy(update=changes | {"given": given, "settings": settings})
    for path, message in whole.flaws():
        raise UnsolvableError(message, path)
    return fitted(model, whole)


def _givens(file: CustomSpec, changes: dict[str, Any]) -> Mapping[str, Any]:
    """Takes them out of `changes`, where they stand on their own or under `given`."""
    own = dict(changes.pop("given", {}))
    for key in filter(_is_free, file.given.keys() & changes.keys()):
        if key in own:
            raise UnsolvableError(Message("it stands under given too; keep one of the two"), (key,))
        own[key] = changes.pop(key)
    for key in own.keys() - file.given.keys():
        cause = Message(
            "the model has no given {name}; {remedy}",
            name=quoted(key),
            remedy=suggestion(key, file.given),
        )
        raise UnsolvableError(cause, ("given", key))
    if missing := [key for key in file.needs if key not in own]:
        raise UnsolvableError(
            Message("the model needs the given {name}; add it", name=quoted(missing[0]))
        )
    return file.given | own
