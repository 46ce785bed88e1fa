"""The service's messages, in the visitor's language."""

from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files

from django.utils.functional import lazy
from django.utils.translation import get_language

from grader.catalogue import Catalogue, catalogue, messages_in
from grader.errors import Message
from grader.formats import LANGUAGES, has_decimal_comma
from grader.models.model import Model
from grader.rendering.problems import shown
from grader.rendering.writer import Writer
from grader.specs.exercise import Exercise
from grader.specs.loading import load


class PageWriter(Writer):
    """It also knows the service's own messages, which no command need load."""

    def __init__(self, exercise: Exercise, format: str, language: str, decimal_comma: bool) -> None:
        super().__init__(exercise, format, language, decimal_comma=decimal_comma)
        self._catalogue = _with_own(language, exercise.model)

    def plain(self) -> Writer:
        return PageWriter(self.exercise, "text", self.language, self.decimal_comma)

    def _markup(self, item: object) -> str:
        return super()._markup(shown(item, self.language) if isinstance(item, Message) else item)


def language() -> str:
    return code if (code := get_language()) in LANGUAGES else "en"


def writer_for(
    exercise: Exercise | None = None, format: str = "html", values_language: str | None = None
) -> Writer:
    """Writes words in the visitor's language, and numbers as `values_language` does, if given."""
    decimal_comma = has_decimal_comma(values_language or language())
    return PageWriter(exercise or _stand_in(), format, language(), decimal_comma)


def in_words(text: object) -> str:
    return str(writer_for(format="text").write(text))


lazily = lazy(in_words, str)  # for the labels of forms, which are made once for all visitors


@cache
def _stand_in() -> Exercise:
    """For pages that are about no exercise."""
    exercise = load("perceptron/lecture")
    assert isinstance(exercise, Exercise)
    return exercise


@lru_cache(maxsize=128)  # each `custom` spec has a model of its own
def _with_own(language: str, model: Model) -> Catalogue:
    usual = catalogue(language, model)
    return usual._replace(forms={**_own(language), **usual.forms})


@cache
def _own(language: str) -> Mapping[str, Mapping[int, str]]:
    return messages_in(files("grader.reports") / "locale" / "web", language)
