"""Translations, read from the gettext catalogues as they are: no build step compiles them."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cache
from gettext import c2py
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING, NamedTuple, cast

from grader.engine.prose import Plural, Text
from grader.models.model import Model

if TYPE_CHECKING:
    from polib import POEntry, POFile


class Catalogue(NamedTuple):
    forms: Mapping[str, Mapping[int, str]]  # for each English message, its plural forms
    letters: Mapping[str, str]  # symbols that this language's courses write otherwise
    plural_form: Callable[[int], int]

    def wording(self, text: Text) -> str:
        forms = self.forms.get(text.message)
        if not isinstance(text, Plural):
            return forms[0] if forms else text.message
        if forms:
            return forms[self.plural_form(text.count)]
        return text.message if text.count == 1 else text.plural


def catalogue(language: str, model: Model) -> Catalogue:
    """The shared messages, and one model's own. A model written as formulas has custom's too."""
    models = ("custom", model.name) if model.captions else (model.name,)
    return _catalogue(language, models, cast(Hashable, model.translations))


@cache
def _catalogue(
    language: str, models: tuple[str, ...], translations: Traversable | None
) -> Catalogue:
    if language == "en":
        return Catalogue({}, {}, lambda count: int(count != 1))
    bundled = files("grader.reports") / "locale"
    folders = [translations] if translations else [bundled / model for model in models]
    shared, *own = (_entries(folder / f"{language}.po") for folder in (bundled, *folders))
    entries = [entry for file in (shared, *own) for entry in file.translated_entries()]
    rule = shared.metadata["Plural-Forms"].partition("plural=")[2].rstrip(";")
    return Catalogue(
        _forms(entries),
        {e.msgid: e.msgstr for e in entries if e.msgctxt == "symbol"},
        c2py(rule),
    )


@cache
def error_wordings(language: str) -> Mapping[str, str]:
    """Errors have a catalogue of their own, which is read only when one is shown."""
    if language == "en":
        return {}
    forms = messages_in(files("grader.reports") / "locale" / "errors", language)
    return {template: wordings[0] for template, wordings in forms.items()}


def messages_in(folder: Traversable, language: str) -> Mapping[str, Mapping[int, str]]:
    return _forms(_entries(folder / f"{language}.po").translated_entries())


def _forms(entries: Iterable["POEntry"]) -> dict[str, Mapping[int, str]]:
    return {e.msgid: e.msgstr_plural or {0: e.msgstr} for e in entries if not e.msgctxt}


def _entries(file: Traversable) -> "POFile":
    import polib

    return polib.pofile(file.read_text(encoding="utf-8")) if file.is_file() else polib.POFile()
