"""Fits a bundled model that is written as formulas to one of its specs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, cast, get_args

from grader.engine.expressions import KeyPath
from grader.engine.forms import Axis, Form
from grader.engine.numbers import Number, as_number
from grader.engine.pictures import Picture
from grader.engine.prose import Text, Valuer
from grader.models.custom.fitting import fitted as fitted_to_text
from grader.models.custom.picture import Drawing, Moment, numbers_at
from grader.models.custom.running import Algorithm
from grader.models.custom.spec import CustomSpec, Wrong
from grader.models.formulas import Formulas, FormulaSpec, Key
from grader.models.formulas.leniency import LenientAlgorithm
from grader.models.model import Model

_SHARED_KEYS = ("symbols", "ties", "max_rounds")


class _Text(CustomSpec):
    """The `custom` spec that a bundled model's spec stands for."""

    paths: Any
    own_drawing: Any

    @property
    def has_tested_rules(self) -> bool:
        return True

    @property
    def told_settings(self) -> Mapping[str, Sequence[str]]:
        """A bundled model tells its conventions in its own sentences."""
        return {}

    def path_of(self, name: str) -> KeyPath:
        path: KeyPath = self.paths.get(name, ())
        return path

    def drawing(self) -> Drawing | None:
        drawing: Drawing | None = self.own_drawing
        return drawing


def fitted(formulas: Formulas, model: Model, example: FormulaSpec) -> Model:
    """Raises UnsolvableError."""
    first = _as_text(formulas, example)
    own = fitted_to_text(model, first)

    def text(spec: FormulaSpec) -> _Text:
        return first if spec is example else _as_text(formulas, spec)

    def procedure(spec: FormulaSpec) -> Algorithm:
        algorithm = replace(cast(Algorithm, own.procedure(text(spec))), remedy=formulas.remedy)
        return LenientAlgorithm(
            **vars(algorithm),
            optional=spec.optional_cells(),
            summing_to_one=formulas.summing_to_one,
            symmetric=formulas.symmetric,
        )

    descriptions = {each.code: each.description for each in formulas.mistakes}
    return replace(
        own,
        form=lambda spec: _without_single_steps(_titled(own.form(text(spec)), formulas.loop_title)),
        procedure=procedure,
        statement=lambda spec: formulas.statement(spec, own.statement(text(spec))),
        wrong_rules=lambda spec: [
            rule if rule.derived_for else replace(rule, description=descriptions[rule.code])
            for rule in own.wrong_rules(first)
        ],
        variation=model.variation,
        letters={n: a for n, a in own.usual_letters.items() if n not in formulas.unprinted},
    )


def _titled(form: Form, title: Text | None) -> Form:
    if title is None:
        return form
    blocks = [replace(each, title=title) if len(each.place) == 1 else each for each in form.blocks]
    return replace(form, blocks=blocks, scored=blocks[form.blocks.index(form.scored)])


def _without_single_steps(form: Form) -> Form:
    """If the main loop turns only once, a wrong rule must be able to show within that turn."""
    repeats = any(isinstance(part, Axis) and part.count > 1 for part in form.scored.place)
    return form if repeats or not form.has_steps else replace(form, has_steps=False)


def _as_text(formulas: Formulas, spec: FormulaSpec) -> _Text:
    keys = [key for key in type(spec).model_fields if key not in FormulaSpec.model_fields]
    sources = {key: Key(key) for key in keys if key in formulas.names} | dict(spec.givens())
    paths = {name: (each.name,) for name, each in sources.items() if isinstance(each, Key)}
    values = {
        name: getattr(spec, *paths[name]) if name in paths else v for name, v in sources.items()
    }
    words = {key: getattr(spec, key) for key in keys if isinstance(getattr(spec, key), str | bool)}
    settings = {
        key: _words(word, type(spec).model_fields[key].annotation) for key, word in words.items()
    }
    drawing = formulas.picture and Drawing(
        partial(_drawn, formulas, spec), formulas.draws_each_turn
    )
    return _Text.model_construct(
        model=spec.model,
        algorithm=formulas.algorithm.strip("\n"),
        given={name: _exact(each) for name, each in values.items() if _is_numbers(each)},
        settings=settings | {key: _words(holds, bool) for key, holds in spec.choices().items()},
        wrong={
            m.code: Wrong.model_construct(says="", instead=m.instead) for m in formulas.mistakes
        },
        labels=spec.position_labels(),
        paths=paths,
        own_drawing=drawing,
        **{key: getattr(spec, key) for key in _SHARED_KEYS if hasattr(spec, key)},
    )


def _words(word: str | bool, annotation: object) -> list[str]:
    """The word in force, and then all that the key may take."""
    if isinstance(word, bool):
        return ["yes", "no"] if word else ["no", "yes"]
    return [word, *(each for each in get_args(annotation) if isinstance(each, str))]


def _is_numbers(value: object) -> bool:
    if isinstance(value, list):
        return bool(value) and _is_numbers(value[0])
    return isinstance(value, Number | int) and not isinstance(value, bool)


def _exact(numbers: Any) -> Any:
    return list(map(_exact, numbers)) if isinstance(numbers, list) else as_number(numbers)


def _drawn(
    formulas: Formulas, spec: FormulaSpec, value: Valuer, before: Moment, now: Moment
) -> Picture | None:
    assert formulas.picture is not None
    earlier: Mapping[str, Any] = numbers_at(value, before)
    return formulas.picture(spec, earlier, numbers_at(value, now))
