"""What a column's title, or the name on the left of a line, may mean."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from grader.engine.events import Place
from grader.reading.phrases import Phrases
from grader.reading.spelling import name_key, tidy, without_latex


class Timing(Enum):
    """Which value of a weight is meant."""

    UNSTATED = ""
    NEW = "new"
    OLD = "old"
    CHANGE = "change"


class Meaning(NamedTuple):
    """`cost` is how far-fetched it is. The name ASIDE is for what no form asks."""

    cost: float
    name: str
    timing: Timing = Timing.UNSTATED


def _words(words: str) -> str:
    return "|".join(
        re.escape(name_key(word)) for word in sorted(words.split(), key=len, reverse=True)
    )


_WORDS = {
    Timing.CHANGE: _words("Δ delta change zmiana poprawka perubahan изменение поправка приращение"),
    Timing.NEW: _words("new updated next after nowy nowa nowe baru новый новая новое новые после"),
    Timing.OLD: _words(
        "old previous prev before current stary stara stare przed lama старый старые до"
    ),
}
_AFFIXES = {
    timing: re.compile(rf"^(?:{words})|[(\[-]?(?:{words})[)\]]?$")
    for timing, words in _WORDS.items()
} | {Timing.UNSTATED: re.compile(r"\((?:[a-z]|\d+)\)$")}
_OTHER_AFFIXES = (
    (Timing.NEW, re.compile(r"'$|\*$|\([a-z]\+1\)$|\(po\)$|po$")),
    (Timing.OLD, re.compile(r"\([a-z]-1\)$")),
    (Timing.CHANGE, re.compile(r"^d(?=[wb])")),
)
# A product or a difference, such as x1·w1 or d − y, is a step on the way.
_EXPRESSION = re.compile(
    r"^(?:[^\W\d]\w?\d?[*+-]?)?\(?[^\W\d]\d?[*+-]\(?[^\W\d]|^[wx]\d[wx]\d$|^\|.*\|$"
)


@lru_cache(maxsize=4096)
def meanings(phrases: Phrases, title: str, place: Place | None) -> Sequence[Meaning]:
    """The likeliest first. Without a `place`, on any part of the form."""
    vocabulary = phrases.vocabulary
    found: dict[str, Meaning] = {}
    for extra, spelling, timing in _spellings(title):
        key = name_key(spelling)
        own, usual = vocabulary.own.get(key), vocabulary.name(spelling)
        printed = None
        if place is not None or not usual:
            printed = (phrases.anywhere if place is None else phrases.names_at(place)).get(key)
        first = [own, printed, usual]
        others = vocabulary.meanings.get(key, ())
        exist = [
            n
            for n in dict.fromkeys([*first, *others])
            if n is not None and _exists(phrases, n, place)
        ]
        for rank, name in enumerate(exist):
            found.setdefault(name, Meaning(extra + min(rank, 1) + rank / 10, name, timing))
        if found:
            break
    if not found and _EXPRESSION.search(name_key(title)):
        return [Meaning(0, "")]
    return sorted(found.values(), key=lambda each: each.cost)


def timing_in(heading: str) -> Timing:
    """Of a heading over several columns, such as "New weights"."""
    words = [name_key(word) for word in re.split(r"[\s()]+", heading[:120])]
    said = (
        t for t, pattern in _WORDS.items() if any(re.fullmatch(pattern, word) for word in words)
    )
    return next(said, Timing.NEW if "po" in words else Timing.UNSTATED)


def _exists(phrases: Phrases, name: str, place: Place | None) -> bool:
    vocabulary = phrases.vocabulary
    if not name:
        return True
    if place is None:
        return name in vocabulary.exact
    block = vocabulary.form.block_at(place)
    return bool(block and name in block.by_name) or vocabulary.slot_at(place, name) is not None


def _spellings(title: str) -> Iterator[tuple[float, str, Timing]]:
    """The title itself, then without its affixes, then its parts: "y = f(v)", "Sum (s)"."""
    title = without_latex(title[:120]).strip()
    parts = [part for part in re.split(r"[=≈]", title) if part.strip()]
    if inside := re.fullmatch(r"(.*\w{3}) ?[(\[]([^()]+)[)\]]", title):
        parts += [inside[2], inside[1]]
    yield 0, title, Timing.UNSTATED
    for part in parts:
        yield 0, part, Timing.UNSTATED
        key = name_key(part)
        for timing, pattern in (*_AFFIXES.items(), *_OTHER_AFFIXES):
            if (bare := pattern.sub("", key)) != key:
                yield 0, bare, timing
                yield 0, _AFFIXES[Timing.UNSTATED].sub("", bare), timing
    words = tidy(title).split()
    if 1 < len(words) < 5 and all(word.isalpha() for word in words[:-1]) and len(words[0]) > 2:
        yield 0.5, words[-1], timing_in(title)
