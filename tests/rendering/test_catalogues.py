import re

import polib
import pytest

import grader
from tests.messages import LOCALE, catalogues
from tests.sheets import lecture


@pytest.mark.parametrize("path", catalogues(), ids=lambda path: str(path.relative_to(LOCALE)))
def test_every_message_is_translated_with_its_placeholders(path):
    entries = [entry for entry in polib.pofile(str(path)) if not entry.msgctxt]
    assert {entry.msgid for entry in entries} == set(catalogues()[path])
    for entry in entries:
        for form in entry.msgstr_plural.values() or [entry.msgstr]:
            assert form, entry.msgid
            assert set(re.findall(r"\{\w+\}", form)) == set(re.findall(r"\{\w+\}", entry.msgid))


@pytest.mark.parametrize(
    ("epochs", "forms"),
    [
        (1, ["1 epoch.", "1 epokę", "1 эпоху"]),
        (2, ["2 epochs", "2 epoki", "2 эпохи"]),
        (12, ["12 epochs", "12 epok.", "12 эпох."]),
        (21, ["21 epochs", "21 epok.", "21 эпоху"]),
    ],
)
def test_plural_forms(epochs, forms):
    for lang, form in zip(("en", "pl", "ru"), forms, strict=True):
        assert form in grader.sheet(lecture(epochs=epochs), "md", lang)
