"""Groups the models by field, and finds one by the name that a lecturer would use."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from enum import IntEnum
from functools import reduce
from typing import NamedTuple

from grader import models
from grader.errors import Message
from grader.models.model import Area, Model

MOST_LETTERS = 60
MOST_SUGGESTED = 3
LEAST_LETTERS_FOR_A_TYPO = 4  # or PCA would be taken for LDA
LEAST_LIKENESS = 0.8


class Installed(NamedTuple):
    """The models that load, and by name what is wrong with each of the others."""

    models: Sequence[Model]
    broken: dict[str, str]


class Fit(IntEnum):
    """How well a search fits a name."""

    NONE = 0
    AMONG_OTHER_WORDS = 1
    MISTYPED_WORDS = 2
    MISTYPED_NAME = 3
    WORDS = 4
    NAME = 5


def installed() -> Installed:
    loaded, broken = [], {}
    for name in models.names():
        try:
            loaded.append(models.model_named(name))
        except models.BrokenPluginError as error:
            broken[name] = str(error)
    return Installed(loaded, broken)


def by_area(among: Sequence[Model]) -> dict[Area, list[Model]]:
    """The fields that have a model, in the order of a course."""
    groups = {area: [model for model in among if model.area is area] for area in Area}
    return {area: group for area, group in groups.items() if group}


def found(search: str, among: Sequence[Model]) -> list[Model]:
    """The models that a name, a title, a common name or a field means, or some of its words.

    Letter case, accents, punctuation and small typos do not matter.
    """
    fits = _fits(search, among)
    least = min(max(fits.values(), default=Fit.NONE), Fit.WORDS)
    return [model for model, fit in fits.items() if fit >= least]


def meant_by(unknown: str) -> list[Model]:
    """The models that fit best."""
    fits = _fits(unknown, installed().models)
    return [model for model, fit in fits.items() if fit == max(fits.values())]


def remedy(meant: Sequence[Model]) -> str:
    """What to do about a name that no model has."""
    if not 0 < len(meant) <= MOST_SUGGESTED:
        return Message(
            "see the models with `grader list`, or write your own formulas with model: custom"
        )
    names = reduce(
        lambda first, second: Message("{first} or {second}", first=first, second=second),
        (f"'{model.name}'" for model in meant),
    )
    return Message("did you mean {names}?", names=names)


def _fits(search: str, among: Sequence[Model]) -> dict[Model, Fit]:
    words = _words(search[:MOST_LETTERS])
    fits = {model: max(_fit(words, _words(name)) for name in _names_of(model)) for model in among}
    return {model: fit for model, fit in fits.items() if fit is not Fit.NONE}


def _names_of(model: Model) -> Iterable[str]:
    return model.name, model.title.message, model.area.value, *model.common_names


def _words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(each for each in letters if not unicodedata.combining(each))
    return re.findall(r"[^\W_]+", re.sub(r"['’]s\b", "", plain))


def _fit(search: Sequence[str], name: Sequence[str]) -> Fit:
    if not (search and name):
        return Fit.NONE
    if "".join(search) == "".join(name):
        return Fit.NAME
    if set(search) <= set(name):
        return Fit.WORDS
    are_words_alike = all(any(_are_alike(word, own) for own in name) for word in search)
    # A long shared word must not hide another that differs, as in "ridge regression".
    may_be_whole = are_words_alike or len(search) != len(name)
    if may_be_whole and _are_alike("".join(search), "".join(name)):
        return Fit.MISTYPED_NAME
    if are_words_alike:
        return Fit.MISTYPED_WORDS
    return Fit.AMONG_OTHER_WORDS if set(name) <= set(search) else Fit.NONE


def _are_alike(typed: str, known: str) -> bool:
    if min(len(typed), len(known)) < LEAST_LETTERS_FOR_A_TYPO:
        return typed == known
    is_reordered = typed[0] == known[0] and sorted(typed) == sorted(known)
    return is_reordered or SequenceMatcher(None, typed, known).ratio() >= LEAST_LIKENESS
