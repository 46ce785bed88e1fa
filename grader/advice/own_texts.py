"""Advice on the author's own words: numbers that variants change, and a task that is missing."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from grader.advice import Advice
from grader.advice.naming import key_id, key_name
from grader.engine.expressions import KeyPath
from grader.engine.numbers import Number
from grader.engine.prose import Text
from grader.models.model import Area
from grader.models.spec import Spec
from grader.specs.exercise import Exercise

MOST_QUOTED = 3
MOST_NUMBERS_READ = 200  # of one text, since each is compared with every given

_NOT_WORDS = re.compile(r"\\given\s*\{[^{}]*\}|\]\([^()]*\)(\{[^{}]*\})?|https?://\S+|[_^]\{\w*\}")
_FRACTION = re.compile(r"\\[dt]?frac\{(\d+)\}\{(\d+)\}")
_NUMBER = r"(?<![\w^.])(-?[0-9]{1,12}(?:[%s][0-9]{1,12}|/[1-9][0-9]{0,11})?)(?!\d)( ?\\?%%)?"
# What stands between the entries of a vector: marks, or a word such as "and", "oraz" or "и".
_BETWEEN_ENTRIES = re.compile(r"[\s,;&|$\\]*(?:and|i|oraz|и)?[\s$]*")
_SYMBOL_BEFORE = re.compile(r"([^\W\d_]+)[\d_₀-₉]*[\s$]*=[\s$]*$")


class _Typed(NamedTuple):
    """A number in a text, with what stands between it and the number before."""

    value: Number
    before: str


def about_missing_task(exercise: Exercise) -> Iterator[Advice]:
    """An author's own algorithm has no task but the algorithm, which a closed book leaves out."""
    spec, model = exercise.spec, exercise.model
    has_words = spec.statement or spec.instruction or spec.parts
    is_at_risk = spec.closed_book and not has_words and model.area is Area.OTHER
    if is_at_risk and model.statement(spec).algorithm:
        text = Text(
            "With “closed_book” the sheet does not show your algorithm, so nothing tells students"
            " what to calculate. Name the method in a “statement” or an “instruction”."
        )
        yield Advice("no_task", text, ["closed_book"])


def about_typed_numbers(example: Exercise) -> Iterator[Advice]:
    texts = {path: own for path, own in _texts_of(example.spec) if re.search(r"\d", own)}
    varying = _varying_numbers(example) if texts else {}
    for path, words in texts.items() if varying else ():
        found = _givens_in(words, varying, example.spec)
        if not found:
            continue
        # A model that is written as formulas has its givens under `given`, which a quote omits.
        names = [key_id(at).removeprefix("given.") for at in list(found)[:MOST_QUOTED]]
        quotes = ", ".join(rf"\given{{{name}}}" for name in names)
        text = Text(
            "{key}: the text has your own numbers ({numbers}), but variants give students others."
            " Write {quotes} in their place, and each sheet will show its own.",
            key=key_name(example.spec, path),
            numbers=[number for own in list(found.values())[:MOST_QUOTED] for number in own],
            quotes=quotes,
        )
        yield Advice("typed_number", text, [key_id(path), *map(key_id, found)])


def _texts_of(spec: Spec) -> Iterator[tuple[KeyPath, str]]:
    """Each with all its translations."""
    yield ("statement",), "\n.\n".join(spec.statement.values())
    yield ("instruction",), "\n.\n".join(spec.instruction.values())
    for index, part in enumerate(spec.parts):
        yield ("parts", index, "text"), "\n.\n".join(part.text.values())


def _varying_numbers(example: Exercise) -> Mapping[KeyPath, Number]:
    if not (example.spec.variants and example.model.variation):
        return {}
    from grader.authoring.moves import Moves  # most specs do not come this far

    moves = Moves(example.spec, example.model.variation, example.spec.variants)
    return {
        path: value
        for path, value in moves.example.items()
        if isinstance(value, Number) and any(each != value for each in moves.choices.get(path, ()))
    }


def _givens_in(
    words: str, varying: Mapping[KeyPath, Number], spec: Spec
) -> dict[KeyPath, Sequence[Number]]:
    """Small whole numbers mean many things, so they count only in a vector or after their name."""
    vectors: dict[KeyPath, list[Number]] = {}
    for path, value in varying.items():
        if isinstance(path[-1], int):
            vectors.setdefault(path[:-1], []).append(value)
    found: dict[KeyPath, Sequence[Number]] = {}
    fixed = _fixed_numbers(spec, varying)
    # In "(2,3)" the comma parts two numbers, and in "0,5" it does not.
    for decimal_marks in (".", ".,"):
        for run in _runs_in(words, decimal_marks):
            values = [each.value for each in run]
            if len(run) > 1 and (same := [at for at, own in vectors.items() if own == values]):
                found[same[0]] = values
                continue
            for value, before in run:
                equal = [at for at, own in varying.items() if own == value]
                named = [at for at in equal if _names(before, at, spec)]
                is_unusual = (value.denominator > 1 or abs(value) > 10) and value not in fixed
                for path in (named or equal * is_unusual)[:1]:
                    found[path] = [value]
    return found


def _runs_in(words: str, decimal_marks: str) -> list[list[_Typed]]:
    """The numbers of a text, with those that follow each other in one list."""
    words = _NOT_WORDS.sub("_", _FRACTION.sub(r"\1/\2", words))
    words = words.replace("{,}", ",").replace("−", "-").replace("–", "-")
    runs: list[list[_Typed]] = []
    end = 0
    for found in islice(re.finditer(_NUMBER % decimal_marks, words), MOST_NUMBERS_READ):
        before, end = words[end : found.start()][-60:], found.end()
        if not (runs and _BETWEEN_ENTRIES.fullmatch(before)):
            runs.append([])
        value = Number(found[1].replace(",", "."))
        runs[-1].append(_Typed(value / 100 if found[2] else value, before))
    return runs


def _names(before: str, path: KeyPath, spec: Spec) -> bool:
    """Whether the words lead up to this given, as "b =" and "a bias of" do."""
    key = next(part for part in reversed(path) if isinstance(part, str))
    if symbol := _SYMBOL_BEFORE.search(before):
        return symbol[1] in (key, key[0], spec.letters.get(key[0]))
    last_words = re.split(r"[.,;!?]", before)[-1].casefold().replace(":", " ").split()[-2:]
    return len(key) > 1 and not {key, key.removesuffix("s")}.isdisjoint(last_words)


def _fixed_numbers(spec: Spec, varying: Mapping[KeyPath, Number]) -> set[Number]:
    """Rates, limits, points and the lengths of lists, which a text may name in every variant."""
    values = (getattr(spec, key) for key in type(spec).model_fields if (key,) not in varying)
    counts = (len(value) if isinstance(value, list) else value for value in values)
    return {Number(each) for each in counts if isinstance(each, Number | int)}
