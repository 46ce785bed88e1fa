"""Reads names as people list them: a set such as {A, B}, B A or ABC, or a path such as A → B."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product

from grader.engine.answers import Answer
from grader.engine.decisions import NONE
from grader.engine.prose import Text, some_of
from grader.reading.spelling import tidy, without_latex
from grader.reading.values.labels import read_label
from grader.reading.values.numbers import MAX_LENGTH, unreadable

_LONGEST = MAX_LENGTH * 10
_EMPTY = ("∅", "ø", "⌀", "empty", "empty set", "emptyset", "varnothing", "pusty", "пусто")
_EMPTY_BRACKETS = re.compile(r"\s*\\?[{\[(]\s*\\?[}\])]\s*")
_MARKS = re.compile(r"[,;/+&∪∧()\[\]{}'\"]")
_LATEX_MARKS = re.compile(r"\\(?:[{}]|cup\b)|&")
_JOINING = re.compile(r"(?<=\S )(?:and|oraz|i|и|u)(?= \S)")
# Dashes are tried last, since a name may have one. A set takes none: A-C could be a range.
_LINKS = tuple(map(re.compile, (r"[→⟶⇒]|-*>", r"(?<=\w)(?:[–—−-]| [–—−-] )(?=\w)")))
_NUMBERED = re.compile(r"[^\W\d]+ ?(\d+)")


@lru_cache(maxsize=1024)
def read_set(text: str, labels: tuple[str, ...]) -> Answer:
    """The value has the members in the order of `labels`. What may mean two sets is unreadable."""
    members = _members(text, labels) if len(text) <= _LONGEST else None
    if members is None or len(set(members)) < len(members):
        problem = Text("it should be a list of some of: {labels}", labels=some_of(labels))
        return unreadable(text, problem)
    return Answer(text, tuple(label for label in labels if label in members))


def split_sequence(text: str, labels: tuple[str, ...], count: int) -> list[str] | None:
    """So many names in their order: H → C → C, H-C-C or HCC. Their initials will do too."""
    if len(text) > _LONGEST:
        return None
    initials = {label[0].upper(): label for label in labels}
    spellings = [
        dict(zip(labels, labels, strict=True)),
        *[initials] * (len(initials) == len(labels)),
    ]
    for names, link in product(spellings, _LINKS):
        found = _members(link.sub(",", without_latex(text)), tuple(names))
        if found and len(found) == count:
            return [names[name] for name in found]
    return None


def _members(text: str, labels: tuple[str, ...]) -> list[str] | None:
    if text in labels:
        return [text]
    if _EMPTY_BRACKETS.fullmatch(text):
        return []
    bare = _without_joining_words(text, labels)
    if "\\" in bare or "_{" in bare:
        bare = without_latex(_LATEX_MARKS.sub(",", bare))
    parts = [part for each in _MARKS.split(bare.rstrip(". ")) if (part := each.strip())]
    whole = _key(" ".join(parts))
    if not whole:
        return None
    if whole not in _by_key(labels) and _says_empty(whole):
        return []
    # A name may have a comma or a bracket in it, so whole names are looked for first.
    return _joined_into_names(whole.split(), " ", labels) or _in_parts(parts, labels)


def _without_joining_words(text: str, labels: tuple[str, ...]) -> str:
    """The Polish "A i B" has two members even where a point is called I, but "a i b" has three."""
    own = {word for label in labels for word in label.split()}
    if text.islower():
        own = {word.lower() for word in own}
    return _JOINING.sub(lambda word: word[0] if word[0] in own else ",", text)


def _says_empty(words: str) -> bool:
    return words in map(tidy, _EMPTY) or read_label(words, (NONE,)).value == NONE


def _in_parts(parts: Sequence[str], labels: tuple[str, ...]) -> list[str] | None:
    found: list[str] = []
    for part in parts:
        if (members := _in_part(part, labels)) is None:
            return None
        found += members
    return found


def _in_part(part: str, labels: tuple[str, ...]) -> list[str] | None:
    """Between two commas: one name, names with spaces between them, or names run together."""
    if isinstance(label := read_label(part, labels).value, str):
        return [label]
    key = _key(part)
    if ways := _ways_to_join(key.split(), " ", labels):
        return ways[0] if len(ways) == 1 else None
    if len(words := part.split()) > 1:
        return _in_parts(words, labels)
    return _by_its_number(key, labels) or _joined_into_names(key, "", labels)


def _by_its_number(word: str, labels: tuple[str, ...]) -> list[str] | None:
    """Among P1, P2, … a bare 2 is P2."""
    numbered = [_NUMBERED.fullmatch(label) for label in labels]
    meant = [found[0] for found in numbered if found and found[1] == word]
    return meant if len(meant) == 1 and all(numbered) else None


def _joined_into_names(
    pieces: Sequence[str], between: str, labels: tuple[str, ...]
) -> list[str] | None:
    ways = _ways_to_join(pieces, between, labels)
    return ways[0] if len(ways) == 1 else None


def _ways_to_join(pieces: Sequence[str], between: str, labels: tuple[str, ...]) -> list[list[str]]:
    """Each way in which words or letters, in their order, make up names. Two are enough."""
    names = _by_key(labels)
    longest = max(map(len, names))
    ways: list[list[list[str]]] = [[[]], *([] for _ in pieces)]
    for start in range(len(pieces)):
        for end in range(start + 1, min(start + longest, len(pieces)) + 1) if ways[start] else ():
            for label in names.get(between.join(pieces[start:end]), ()):
                ways[end] = [*ways[end], *([*way, label] for way in ways[start])][:2]
    return ways[-1] if pieces else []


def _key(text: str) -> str:
    return " ".join(_MARKS.sub(" ", tidy(text)).replace("_", "").split())


@lru_cache(maxsize=64)
def _by_key(labels: tuple[str, ...]) -> Mapping[str, Sequence[str]]:
    """Look-alikes, such as a Latin and a Cyrillic A, share a key."""
    found: dict[str, list[str]] = {}
    for label in labels:
        found.setdefault(_key(label), []).append(label)
    return found
