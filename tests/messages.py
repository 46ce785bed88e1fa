"""Every message in the source and the templates.

`python -m tests.messages` brings the catalogues up to date, leaving new messages empty.
"""

import re
from pathlib import Path

import polib
from babel.messages.extract import extract_from_dir

ROOT = Path(__file__).parent.parent
CATALOGUES = sorted((ROOT / "reports" / "locale").glob("*.po"))


def messages():
    """For each English message, its plural or None."""
    keywords = {"Text": None, "_": None, "Plural": (1, 2)}
    found = {}
    for folder, method in (("grader", ("**.py", "python")), ("reports", ("**.jinja", "jinja2"))):
        for _, _, message, _, _ in extract_from_dir(ROOT / folder, [method], keywords=keywords):
            one, many = message if isinstance(message, tuple) else (message, None)
            # A pattern without words, such as "{name}: {value}", is the same in each language.
            if re.search(r"\w", re.sub(r"\{\w+\}", "", one)):
                found[one] = many
    return found


def update(path):
    catalogue, wanted = polib.pofile(str(path), wrapwidth=100), messages()
    catalogue[:] = [entry for entry in catalogue if entry.msgctxt or entry.msgid in wanted]
    for one, many in wanted.items():
        if not catalogue.find(one, msgctxt=None):
            forms = dict.fromkeys(range(3), "") if many else {}
            catalogue.append(polib.POEntry(msgid=one, msgid_plural=many or "", msgstr_plural=forms))
    catalogue.save()


if __name__ == "__main__":
    for path in CATALOGUES:
        update(path)
