"""Tables of a spec's keys."""

from typing import get_args

from pydantic import BaseModel

from grader.authoring.keys import default, description
from grader.authoring.schema import section_schema, words_in
from grader.models.spec import Spec
from grader.models.variation import key_of
from tests.manual.markdown import code, either, paragraph, table

HEADINGS = ["Key", "Default", "Meaning"]


def common_keys():
    return table(HEADINGS, _rows(Spec, [key for key in Spec.model_fields if key != "model"]))


def own_keys(model):
    """The required keys come first."""
    fields = model.spec.model_fields
    keys = [key for key in fields if key not in Spec.model_fields]
    keys.sort(key=lambda key: not fields[key].is_required())
    common = "The [common keys](../specs.md) apply too."
    if letters := model.usual_letters.items():
        names = (code(key) if key == letter else f"`{key}` ({letter})" for key, letter in letters)
        common += f" `symbols` takes {', '.join(names)}."
    if _varied_paths(model):
        varied = dict.fromkeys(code(key_of(path)) for path in _varied_paths(model))
        common += f" [Variants](../variants.md) change {', '.join(varied)}."
    return table(HEADINGS, _rows(model.spec, keys)) + "\n\n" + paragraph(common)


def _varied_paths(model):
    """Models may share a Variation, which then names keys that some of them lack."""
    paths = model.variation.paths if model.variation else ()
    return [path for path in paths if path.partition(".")[0] in model.spec.model_fields]


def _rows(section, keys, prefix=""):
    """Each key is followed by those inside it that have a description of their own."""
    schemas = section_schema(section)["properties"]
    for key in keys:
        field = section.model_fields[key]
        inner = next(_sections_in(field.annotation), None)
        inner_keys = [k for k in inner.model_fields if description(inner, k)] if inner else []
        usual = "" if inner else default(section, key)
        shown = "required" if field.is_required() else usual and code(usual)
        yield code(prefix + key), shown, _meaning(description(section, key), schemas[key], shown)
        if inner_keys:
            yield from _rows(inner, inner_keys, f"{prefix}{key}.")


def _meaning(text, schema, usual):
    """The description, and those of the key's words that it does not mention."""
    words = [code(word) for word in words_in(schema)]
    if "enum" in schema and not any(word in text for word in words):
        return f"{text} Write {either(words)}.".strip()
    others = [word for word in words if word not in text and word != usual]
    return f"{text} You may also write {either(others)}.".strip() if others else text


def _sections_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _sections_in(argument)
