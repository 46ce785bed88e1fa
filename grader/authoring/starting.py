"""A commented spec to start from: a bundled exercise's numbers, and the keys that it leaves out."""

import json
import secrets
import textwrap
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import yaml

from grader.authoring.keys import default, first_sentence, spelled
from grader.authoring.schema import TEXT, Schema, model_schema, words_in
from grader.catalogue import catalogue
from grader.models.model import Model
from grader.models.spec import LATEST_DRAWING, Spec
from grader.specs.exercise import Exercise
from grader.specs.loading import bundled, loads

# These describe the bundled exercise, and would be wrong for other numbers.
_NOT_TAKEN = frozenset(("model", "title", "statement", "language", "variants"))
_WIDTH = 66  # of a comment, so that the service's editor shows all of it
_KINDS = {"integer": "whole number", "array": "list", "object": "mapping"}


class Start(NamedTuple):
    """`unfilled` has the keys that the author must fill in, for a model with no example."""

    text: str
    unfilled: list[str]


def starting_spec(model: Model, language: str = "en", schema_file: str | None = None) -> Start:
    """Each call has a new seed. `schema_file` is the schema's path from the spec's folder."""
    example, source = _example(model)
    schema = model_schema(model)
    keys, entries = schema["properties"], _entries(source)
    taken = {key: text for key, text in entries.items() if key not in _NOT_TAKEN}
    unfilled = [key for key in schema["required"] if key not in (*_NOT_TAKEN, *taken)]
    others = [key for key in keys if key not in (*Spec.model_fields, *taken, *unfilled)]
    lines = [
        *[f"# yaml-language-server: $schema={schema_file}"] * bool(schema_file),
        *_comment(f"{_origin(model, example)}."),
        "# Put in your own, as in 2, 0.1 or 1/3.",
        f"model: {model.name}",
        _remarked(f"language: {language}", keys["language"]),
        *(_remarked(text, keys[key]) for key, text in taken.items()),
        *(_remarked(f"{key}:", keys[key]) for key in unfilled),
        *_variants(model, example),
        *["", "# The model's other keys, with their usual values."] * bool(others),
        *(_left_out(f"{key}: {default(model.spec, key)}", keys[key]) for key in others),
        "",
        "# Keys that every model takes.",
        *(
            _left_out(f"{key}: {value}", keys[key])
            for key, value in _common(example.model if example else model, example, language)
            if key not in taken
        ),
    ]
    return Start("\n".join(lines) + "\n", unfilled)


def _example(model: Model) -> tuple[Exercise | None, str]:
    """The exercise to start from, and its text.

    It is the model's starter, or else the bundled exercise that departs least from the defaults,
    and of those the shortest.
    """
    files = {name: file for name, file in bundled().items() if name.startswith(f"{model.name}/")}
    texts = {
        name: file.read_text(encoding="utf-8")
        for name, file in ({model.name: model.starter} if model.starter else files).items()
    }
    own = (loads(text, name) for name, text in texts.items())
    example = min(
        (each for each in own if isinstance(each, Exercise)),
        key=lambda each: (len(each.spec.model_fields_set - _NOT_TAKEN), len(each.key.events)),
        default=None,
    )
    return example, texts[example.source] if example else ""


def _origin(model: Model, example: Exercise | None) -> str:
    if model.starter:
        return "The numbers are an example"
    return f"The numbers are those of {example.source}" if example else "There are no numbers yet"


def _entries(text: str) -> dict[str, str]:
    """Each key with its value as its author laid it out, and the comments and space above it."""
    root, lines = yaml.compose(text, yaml.BaseLoader), text.splitlines()
    starts = {}
    for key, _ in root.value if root else ():
        start = key.start_mark.line
        while start and lines[start - 1][:1] in ("", "#"):
            start -= 1
        starts[key.value] = start
    spans = pairwise([*starts.values(), len(lines)])
    return {
        key: "\n".join(lines[start:end]) for key, (start, end) in zip(starts, spans, strict=True)
    }


def _variants(model: Model, example: Exercise | None) -> Iterator[str]:
    """A new seed, with the example's ranges."""
    if not (example.model if example else model).variation:
        return
    seed, own = f'"{secrets.token_hex(12)}"', example.spec.variants if example else None
    yield ""
    yield from _comment(
        "Each student's numbers follow from this seed. Keep it from them, and change neither it "
        "nor the drawing once the sheets are out."
    )
    if own and own.ranges:
        yield from _comment("A range has the least and the greatest number for what varies.")
    wishes = dict(own or {}) | {"seed": seed, "drawing": LATEST_DRAWING}
    yield f"variants: {spelled(wishes)}"


def _common(model: Model, example: Exercise | None, language: str) -> Iterator[tuple[str, str]]:
    """An example value for each key that every model takes."""
    title = catalogue(language, model).wording(model.title)
    yield "title", json.dumps(title, ensure_ascii=False)
    yield "statement", "Work by hand."
    yield "instruction", "Work out the values below."
    yield "closed_book", "true"
    yield "answer_tables", "false"
    yield "points", "10"
    yield "decimals", "3"
    yield "significant", "3"
    yield "first_index", "1"
    if example:
        asked = (e.line.cell.name for e in example.key.events if e.asked and e.line.cell.kind.skill)
        first, *others = dict.fromkeys(asked)
        yield "ask", f"[{', '.join([first, *others])}]"
        parts = f"{{text: Begin., ask: [{first}], points: 4}}, {{text: Go on., points: 6}}"
        yield "parts", f"[{parts}]"
    if letters := model.usual_letters:
        yield "symbols", spelled(letters)
    shares = {skill.name: skill.share for skill in model.skills}
    yield "marking", spelled({"shares": shares, "misconception": "1/4"})
    yield "look", "{paper: a4, header: My course}"


def _remarked(entry: str, schema: Schema) -> str:
    """The key and its value, below their author's comment or else the key's description."""
    if entry.lstrip().startswith("#"):
        return entry
    return "\n".join([*_comment(_remark(entry, schema)), entry.strip()])


def _left_out(entry: str, schema: Schema) -> str:
    """The key and its value as a comment, with the description indented below them."""
    return "\n".join([f"# {entry}".rstrip(), *_comment(_remark(entry, schema), "#     ")])


def _comment(text: str, margin: str = "# ") -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent=margin, subsequent_indent=margin)


def _remark(entry: str, schema: Schema) -> str:
    meaning = first_sentence(schema.get("description", "")).replace("`", "")
    return f"{meaning} {_alternatives(schema, entry.partition(':')[2].strip())}".strip()


def _alternatives(schema: Schema, shown: str) -> str:
    """The other words that a key takes; and where no value is shown, the kind of value."""
    words = [word for word in words_in(schema) if word != shown]
    if shown:
        return f"Or write {_either(words)}." if words else ""
    kinds = [_any_value(way) for way in schema.get("anyOf", [schema]) if "enum" not in way]
    return f"Write {_either([*words, *kinds[:1]])}."


def _either(choices: list[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last


def _any_value(schema: Schema) -> str:
    return "true or false" if schema.get("type") == "boolean" else f"a {_kind(schema)}"


def _kind(schema: Schema, *, many: bool = False) -> str:
    full = schema.get("anyOf", [schema])[0]
    kind = "number" if "pattern" in full else "name" if full.get("type") == TEXT["type"] else None
    name = (kind or _KINDS.get(full.get("type"), "value")) + "s" * many
    if "items" in full:
        return f"{name} of {_kind(full['items'], many=True)}"
    if inner := full.get("additionalProperties"):
        return f"{name} from names to {_kind(inner, many=True)}"
    return f"{name} with {', '.join(full['properties'])}" if "properties" in full else name
