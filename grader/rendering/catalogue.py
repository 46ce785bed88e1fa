"""Translations, read from the gettext catalogues as they are: no build step compiles them."""

from collections.abc import Callable, Mapping
from functools import cache
from gettext import c2py
from importlib.resources import files
from typing import NamedTuple

from grader.engine.prose import Plural, Text


class Catalogue(NamedTuple):
    forms: Mapping[str, Mapping[int, str]]  # for each English message, its plural forms
    letters: Mapping[str, str]  # symbols that this language's courses write otherwise
    plural_form: Callable[[int], int]

    def wording(self, text: Text) -> str:
        forms = self.forms.get(text.message)
        if not isinstance(text, Plural):
            return forms[0] if forms else text.message
        return (forms or (text.message, text.plural))[self.plural_form(text.count)]


@cache
def catalogue(language: str) -> Catalogue:
    if language == "en":
        return Catalogue({}, {}, lambda count: int(count != 1))
    import polib

    file = files("grader.reports") / "locale" / f"{language}.po"
    entries = polib.pofile(file.read_text(encoding="utf-8"))
    rule = entries.metadata["Plural-Forms"].partition("plural=")[2].rstrip(";")
    return Catalogue(
        {e.msgid: e.msgstr_plural or {0: e.msgstr} for e in entries if not e.msgctxt},
        {e.msgid: e.msgstr for e in entries if e.msgctxt == "symbol"},
        c2py(rule),
    )
