"""A commented spec to start from: a bundled exercise's numbers, and the keys that it leaves out."""

import json
import secrets
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import yaml
from pydantic import BaseModel

from grader.authoring.schema import NUMBER, TEXT, Schema, model_schema
from grader.catalogue import catalogue
from grader.engine.numbers import Number, spell
from grader.formats import LANGUAGES
from grader.models.model import Model
from grader.models.spec import Spec
from grader.specs.exercise import Exercise
from grader.specs.loading import bundled, load

# These describe the bundled exercise, and would be wrong for other numbers.
_NOT_TAKEN = frozenset(("model", "title", "statement", "language", "variants"))
_REMARK_COLUMN = 30
_KINDS = {"integer": "whole number", "array": "list", "object": "mapping"}


class Start(NamedTuple):
    """`unfilled` has the keys that the author must fill in, for a model with no example."""

    text: str
    unfilled: list[str]


def starting_spec(model: Model, language: str = "en", schema_file: str | None = None) -> Start:
    """Each call has a new seed. `schema_file` is the schema's path from the spec's folder."""
    example, schema = _example(model), model_schema(model)
    taken = _entries(bundled()[example.source].read_text(encoding="utf-8")) if example else {}
    keys = {k: own for k, own in schema["properties"].items() if k not in _NOT_TAKEN}
    unfilled = [key for key in schema["required"] if key in keys and key not in taken]
    others = [key for key in keys if key not in (*Spec.model_fields, *taken, *unfilled)]
    origin = f"The numbers are those of {example.source}" if example else "There are no numbers yet"
    lines = [
        *[f"# yaml-language-server: $schema={schema_file}"] * bool(schema_file),
        f"# {origin}: put in your own, as in 2, 0.1 or 1/3.",
        f"model: {model.name}",
        _remarked(f"language: {language}", _alternatives({"enum": LANGUAGES}, language)),
        *(_taken(text, keys[key]) for key, text in taken.items() if key in keys),
        *(_remarked(f"{key}:", _alternatives(keys[key], "")) for key in unfilled),
        "",
        "# Each student's numbers follow from this seed. Keep it from them, and do not change it",
        "# once the sheets are out.",
        f'variants: {{seed: "{secrets.token_hex(12)}"}}',
        *["", "# The model's other keys, with their usual values."] * bool(others),
        *(_left_out(model, key, keys[key]) for key in others),
        "",
        "# Keys that every model takes.",
        *(
            _remarked(f"# {key}: {value}", remark)
            for key, value, remark in _common(model, example, language)
            if key not in taken or key in _NOT_TAKEN
        ),
    ]
    return Start("\n".join(lines) + "\n", unfilled)


def _example(model: Model) -> Exercise | None:
    """The one that departs least from the defaults, and of those the shortest."""
    own = (load(name) for name in bundled() if name.startswith(f"{model.name}/"))
    return min(
        (each for each in own if isinstance(each, Exercise)),
        key=lambda each: (len(each.spec.model_fields_set - _NOT_TAKEN), len(each.key.events)),
        default=None,
    )


def _entries(text: str) -> dict[str, str]:
    """Each key with its value, laid out as its author did."""
    root = yaml.compose(text, yaml.BaseLoader)
    pairs = root.value if root else ()
    return {k.value: text[k.start_mark.index : v.end_mark.index].rstrip() for k, v in pairs}


def _taken(entry: str, schema: Schema) -> str:
    is_a_word = "enum" in schema
    value = entry.partition(":")[2].strip()
    return _remarked(entry, _alternatives(schema, value)) if is_a_word else entry


def _left_out(model: Model, key: str, schema: Schema) -> str:
    value = _spelled(model.spec.model_fields[key].get_default(call_default_factory=True))
    return _remarked(f"# {key}: {value}", _alternatives(schema, value))


def _common(
    model: Model, example: Exercise | None, language: str
) -> Iterator[tuple[str, str, str]]:
    title = catalogue(language, model).wording(model.title)
    yield "title", json.dumps(title, ensure_ascii=False), "or {en: ..., pl: ..., ru: ...}"
    yield "statement", "Work by hand.", "Markdown, in your own words"
    yield "points", "10", "what the exercise is worth"
    yield "decimals", "3", "how results are rounded"
    yield "significant", "3", "digits, instead of decimals"
    yield "first_index", "1", "or 0: where samples and steps are counted from"
    if example:
        asked = (e.line.cell.name for e in example.key.events if e.asked and e.line.cell.kind.skill)
        yield "ask", f"[{', '.join(dict.fromkeys(asked))}]", "the values that must be written"
    if letters := model.spec.usual_letters:
        yield "symbols", _spelled(letters), "your course's letters"
    shares = {skill.name: skill.share for skill in model.skills}
    yield "marking", _spelled({"shares": shares, "misconception": "1/4"}), ""
    yield "look", "{paper: a4, header: My course}", "also logo and templates"


def _spelled(value: object) -> str:
    """As a spec has it. Empty for no value, and for a type that has a notation of its own."""
    if isinstance(value, BaseModel | Mapping):
        pairs = [f"{k}: {text}" for k, each in dict(value).items() if (text := _spelled(each))]
        return f"{{{', '.join(pairs)}}}" if pairs else ""
    if isinstance(value, list):
        return f"[{', '.join(map(_spelled, value))}]" if value else ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Number):
        return spell(value)
    return str(value) if isinstance(value, int | str) else ""


def _alternatives(schema: Schema, shown: str) -> str:
    """The other words that a key takes; and where no value is shown, the kind of value."""
    found = []
    for way in schema.get("anyOf", [schema]):
        if words := ("true", "false") if way.get("type") == "boolean" else way.get("enum"):
            found += [str(word) for word in words if str(word) != shown]
        elif not shown:
            found.append(f"a {_kind(way)}")
    return "or " * bool(shown and found) + ", ".join(found)


def _kind(schema: Schema, *, many: bool = False) -> str:
    full = schema.get("anyOf", [schema])[0]
    kind = "number" if full == NUMBER else "name" if full == TEXT else None
    name = (kind or _KINDS.get(full.get("type"), "value")) + "s" * many
    if "items" in full:
        return f"{name} of {_kind(full['items'], many=True)}"
    if inner := full.get("additionalProperties"):
        return f"{name} from names to {_kind(inner, many=True)}"
    return f"{name} with {', '.join(full['properties'])}" if "properties" in full else name


def _remarked(line: str, remark: str) -> str:
    return f"{line:<{_REMARK_COLUMN}}  # {remark}" if remark else line.rstrip()
