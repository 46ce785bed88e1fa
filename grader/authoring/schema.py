"""A JSON Schema of specs, for completion in an editor.

pydantic's own describes values once they are read. This one describes them as an editor's YAML
parser sees them: 1/3 and 60% are strings, and a class named 1 is a number. Ranges and checks across
keys are left to the loader.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeAlias, Union, get_args, get_origin

from pydantic import BaseModel, BeforeValidator

from grader import models
from grader.authoring.keys import description
from grader.engine.numbers import Number
from grader.models.fields import NestedNumbers, OrWords
from grader.models.model import Model

Schema: TypeAlias = dict[str, Any]

_NUMBER_TEXT = r"^\s*[-+−–]?([0-9.][-+0-9.eE/ ]*%?|([0-9./*· (]*(√|sqrt)[0-9./() ]+)+)$"
NUMBER: Schema = {"type": ["number", "string"], "pattern": _NUMBER_TEXT}
TEXT: Schema = {"type": ["string", "number", "boolean"]}
_PLAIN: dict[object, Schema] = {
    Number: NUMBER,
    str: TEXT,
    int: {"type": "integer"},
    bool: {"type": "boolean"},
}
_MODEL_FILE = {"type": "string", "pattern": r"\.ya?ml$"}


def spec_schema() -> Schema:
    """For every installed model: the key `model` selects which other keys there are."""
    installed = {model.name: model_schema(model) for model in _installed()}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A Tracegrade exercise",
        "type": "object",
        "required": ["model"],
        "properties": {"model": {"anyOf": [{"enum": list(installed)}, _MODEL_FILE]}},
        "allOf": [
            {"if": {"required": ["model"], "properties": {"model": {"const": name}}}, "then": own}
            for name, own in installed.items()
        ],
    }


def model_schema(model: Model) -> Schema:
    schema = section_schema(model.spec)
    if model.fitted:  # its letters and skills differ from spec to spec
        return schema
    keys = schema["properties"]
    keys["symbols"] |= _mapping(dict.fromkeys(model.usual_letters, TEXT))
    skills = (skill.name for skill in model.skills)
    keys["marking"]["properties"]["shares"] |= _mapping(dict.fromkeys(skills, NUMBER))
    return schema


def section_schema(section: type[BaseModel]) -> Schema:
    keys = {}
    for name, field in section.model_fields.items():
        keys[name] = _value(field.annotation, field.metadata)
        if text := description(section, name):
            keys[name] = keys[name] | {"description": text}
    required = [name for name, field in section.model_fields.items() if field.is_required()]
    return _mapping(keys) | {"required": required}


def words_in(schema: Schema) -> list[str]:
    """The fixed words that a value may be."""
    return [str(word) for way in schema.get("anyOf", [schema]) for word in way.get("enum", ())]


def _installed() -> Iterator[Model]:
    for name in models.names():
        with suppress(models.BrokenPluginError):  # `grader list` says what is wrong with it
            yield models.model_named(name)


def _mapping(keys: Schema) -> Schema:
    return {"type": "object", "properties": keys, "additionalProperties": False}


def _value(annotation: Any, validators: Sequence[object] = ()) -> Schema:
    if get_origin(annotation) is Annotated:
        bare, *own = get_args(annotation)
        return _value(bare, [*own, *validators])
    if nested := next((v for v in validators if isinstance(v, NestedNumbers)), None):
        return _nested_numbers(nested.depth)
    full = _bare(annotation)
    ways = [full, *({"enum": list(v.words)} for v in validators if isinstance(v, OrWords))]
    if any(isinstance(validator, BeforeValidator) for validator in validators):
        ways += _short_forms(full)
    return _any_of(ways)


def _nested_numbers(depth: int) -> Schema:
    if not depth:
        return NUMBER
    return {"anyOf": [NUMBER, {"type": "array", "items": _nested_numbers(depth - 1)}]}


def _short_forms(full: Schema) -> list[Schema]:
    """One number for a list of one, a text for its translations, or a sample's inputs for it."""
    if full.get("type") == "array":
        return [NUMBER]
    if full.get("type") == "object":
        return [TEXT, *[{"type": "array"}] * ("required" in full)]
    return []


def _bare(annotation: Any) -> Schema:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return _any_of(_value(each) for each in arguments if each is not NoneType)
    if origin is Literal:
        return {"enum": list(arguments)}
    if origin is list:
        return {"type": "array", "items": _value(arguments[0])}
    if origin is dict:
        keys, values = map(_value, arguments)
        if "enum" in keys:
            return _mapping(dict.fromkeys(keys["enum"], values))
        return {"type": "object", "additionalProperties": values}
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return section_schema(annotation)
    return _PLAIN.get(annotation, {})  # a type with a reader of its own may take anything


def _any_of(ways: Iterable[Schema]) -> Schema:
    first, *others = (each for way in ways for each in way.get("anyOf", [way]))
    return {"anyOf": [first, *others]} if others else first
