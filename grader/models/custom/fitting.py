"""Makes the model of one spec, since its skills, letters and variants come from its own text."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from grader.engine.prose import OWN_WORDS, Capitalised, Text
from grader.engine.solving import UnsolvableError
from grader.errors import Message, quoted, suggestion
from grader.models.custom.analysis import Outcome
from grader.models.custom.arrays import Shape
from grader.models.custom.compiled import Compiled, compiled_for
from grader.models.custom.givens import Givens
from grader.models.custom.names import letter_of
from grader.models.custom.picture import picture_flaws
from grader.models.custom.spec import CustomSpec, shape_of
from grader.models.custom.statement import statement_of
from grader.models.derivation import skills_of
from grader.models.model import Model, Skill
from grader.models.spec import symbol_flaws
from grader.models.variation import Variation

_LABELLED_TEST = Message("remove the labels, or write the decision as in k = argmax([limit, z])")


def fitted(model: Model, spec: CustomSpec) -> Model:
    """Raises UnsolvableError, with the path of the value to blame."""
    compiled, example = compiled_for(spec)
    letters, skills = _letters_and_skills(compiled)
    letters = {**letters, "x": "x"} if spec.picture else letters  # for its axes

    def givens_of(own: CustomSpec) -> Givens:
        return example if own.given is spec.given else Givens(compiled.program, own)

    for path, message in (
        *symbol_flaws(spec.symbols, letters, spec.symbols),
        *_label_flaws(compiled, spec),
        *(picture_flaws(spec.picture, _shapes(compiled, spec)) if spec.picture else ()),
    ):
        raise UnsolvableError(message, path)
    return replace(
        model,
        skills=skills,
        form=lambda own: compiled.form(givens_of(own)),
        procedure=lambda own: compiled.procedure(givens_of(own)),
        statement=lambda own: statement_of(compiled, givens_of(own), own.told_settings),
        wrong_rules=lambda _: compiled.wrong_rules,
        variation=_variation(spec),
        letters=letters,
    )


@lru_cache(maxsize=16)
def _letters_and_skills(compiled: Compiled) -> tuple[Mapping[str, str], Sequence[Skill]]:
    names = {*compiled.counters.used, *map(compiled.counters.name_of, compiled.program.loops)}
    return {name: letter_of(name) for name in sorted(names)}, list(_skills(compiled))


def _skills(compiled: Compiled) -> Iterator[Skill]:
    """One for each assigned name, called by its caption and its symbol."""
    variables = {each.kind.skill: each for each in reversed(compiled.variables.values())}
    cells = (variable.cell((), ()) for variable in compiled.variables.values())
    for skill in skills_of(cells):
        has_caption = skill.title.message == OWN_WORDS
        caption = Capitalised(skill.title) if has_caption else Text("Values of")
        symbol = variables[skill.name].symbol
        yield skill._replace(title=Text("{name} {value}", name=caption, value=symbol))


def _label_flaws(compiled: Compiled, spec: CustomSpec) -> Iterator[tuple[tuple[str, ...], str]]:
    positions = [
        target.name
        for target, variable in compiled.variables.items()
        if variable.outcome is Outcome.POSITION
    ]
    for name in spec.labels.keys() - positions:
        remedy = suggestion(name, positions) if positions else _LABELLED_TEST
        yield (
            ("labels", name),
            Message(
                "no argmin or argmax is assigned to {name}; {remedy}",
                name=quoted(name),
                remedy=remedy,
            ),
        )


def _shapes(compiled: Compiled, spec: CustomSpec) -> dict[str, set[Shape]]:
    shapes = {name: {shape_of(numbers)} for name, numbers in spec.given.items()}
    for target, shape in compiled.found.name_shapes.items():
        shapes.setdefault(target.name, set()).add(shape)
    return shapes


def _variation(spec: CustomSpec) -> Variation | None:
    """Only the givens in `ranges` change. Probabilities keep their sum, and a mirror its image."""
    ranges = (spec.variants and spec.variants.ranges) or spec.usual_ranges
    if not ranges:
        return None
    signed, symmetric, hollow, sums = list[str](), list[str](), list[str](), {}
    for name, ends in ranges.items():
        array, path = np.array(spec.given[name], object), f"given.{name}"
        if axes := _summed_axes(array, ends):
            sums[path] = axes
        is_mirrored = array.ndim == 2 and len(array) > 1 and np.array_equal(array, array.T)
        if is_mirrored and not axes:
            symmetric.append(path)
            hollow += [path] * (not any(array.diagonal()))
        else:
            signed.append(path)
    return Variation(
        signed=tuple(signed),
        symmetric=tuple(symmetric),
        hollow=tuple(hollow),
        summed=sums,
        ranges=ranges,
        may_be_uglier=True,
    )


def _summed_axes(array: np.ndarray, ends: Sequence[Any]) -> tuple[int, ...]:
    """The axes along which probabilities add up to 1: a row, a column, or the whole table."""
    if not array.ndim or min(ends) < 0 or min(array.flat) < 0:
        return ()
    last = array.ndim - 1
    ways = ((last,), (0,), tuple(range(array.ndim)))
    return next(
        (axes for axes in ways if array.shape[axes[0]] > 1 and np.all(array.sum(axis=axes) == 1)),
        (),
    )
