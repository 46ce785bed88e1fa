"""Every message in the source and the templates.

`python -m tests.messages` brings the catalogues up to date, leaving new messages empty.
"""

import ast
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

import polib
from babel.messages.extract import extract_from_dir

from grader.models import BUNDLED, model_named

ROOT = Path(__file__).parent.parent
LOCALE = ROOT / "reports" / "locale"
ERRORS = LOCALE / "errors"


def has_words(message):
    """A pattern without any, such as "{name}: {value}", is the same in each language."""
    return bool(re.search(r"\w", re.sub(r"\{\w+\}", "", message)))


def _folder_for(file):
    """The service's folder, a model's, or "" for the messages that all share."""
    if "web" in file.parts:
        return "web"
    top, *inside = file.with_suffix("").parts
    return inside[0] if top == "models" and inside[0] in BUNDLED else ""


@cache
def catalogues():
    """For each file, its English messages, each with its plural or None.

    What only one model or the service uses is in a folder of its own, so that no other loads it.
    So are all the errors.
    """
    keywords = {"Text": None, "_": None, "Plural": (1, 2), "Reason": (2,)}
    plurals, users = {}, defaultdict(set)
    for folder, method in (("grader", ("**.py", "python")), ("reports", ("**.jinja", "jinja2"))):
        for file, _, message, _, _ in extract_from_dir(ROOT / folder, [method], keywords=keywords):
            one, many = message if isinstance(message, tuple) else (message, None)
            if has_words(one):
                plurals[one] = many
                users[one].add(_folder_for(Path(file)))
    for name in BUNDLED:
        for caption in model_named(name).captions:
            plurals[caption] = None
            users[caption].add(name)
    found = defaultdict(dict)
    for message, (user, *others) in users.items():
        for language in ("pl", "ru"):
            found[LOCALE / ("" if others else user) / f"{language}.po"][message] = plurals[message]
    for language in ("pl", "ru"):
        found[ERRORS / f"{language}.po"] = dict.fromkeys(_errors())
    return dict(found)


def _errors():
    """Babel loses a message that stands within another, so these are taken from the syntax tree."""
    sources = (file.read_text(encoding="utf-8") for file in ROOT.glob("grader/**/*.py"))
    nodes = (node for text in sources if "Message(" in text for node in ast.walk(ast.parse(text)))
    templates = {
        node.args[0].value
        for node in nodes
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Message"
        if isinstance(node.args[0], ast.Constant)
    }
    return sorted(filter(has_words, templates))


def update(language):
    known = {
        (path.parent == ERRORS, entry.msgid): entry
        for path in LOCALE.rglob(f"{language}.po")
        for entry in polib.pofile(str(path))
        if not entry.msgctxt
    }
    shared = polib.pofile(str(LOCALE / f"{language}.po"))
    for path, messages in catalogues().items():
        if path.stem != language:
            continue
        catalogue = polib.POFile(wrapwidth=100)
        catalogue.header, catalogue.metadata = shared.header, shared.metadata
        catalogue += [entry for entry in shared if entry.msgctxt and path.parent == LOCALE]
        for one, many in messages.items():
            forms = dict.fromkeys(range(3), "") if many else {}
            catalogue.append(
                known.get((path.parent == ERRORS, one))
                or polib.POEntry(msgid=one, msgid_plural=many or "", msgstr_plural=forms)
            )
        path.parent.mkdir(exist_ok=True)
        catalogue.save(str(path))


if __name__ == "__main__":
    update("pl")
    update("ru")
