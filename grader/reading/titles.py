"""What a column's title, or the name on the left of a line, may mean."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from grader.engine.events import Place
from grader.reading.phrases import Phrases
from grader.reading.spelling import name_key, tidy, without_latex


class Timing(StrEnum):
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
    row: int | None = None  # if the name has the step's number, as net2 does


def _words(words: str) -> str:
    return "|".join(
        re.escape(name_key(word)) for word in sorted(words.split(), key=len, reverse=True)
    )


_WORDS = {
    Timing.CHANGE: _words(
        "Δ delta change changes change_in change_of correction zmiana poprawka korekta perubahan "
        "изменение поправка приращение"
    ),
    Timing.NEW: _words(
        "new updated next after nowy nowa nowe baru akhir новый новая новое новые после"
    ),
    Timing.OLD: _words(
        "old previous prev before current stary stara stare przed lama awal старый старые до"
    ),
}
_AFFIXES = {
    timing: re.compile(rf"^(?:{words})|[(\[-]?(?:{words})[)\]]?$")
    for timing, words in _WORDS.items()
} | {Timing.UNSTATED: re.compile(r"\((?:[a-z]|-?[\d.,]+)\)$")}
_OTHER_AFFIXES = (
    (Timing.NEW, re.compile(r"'$|\*$|\([a-z]\+1\)$|\(po\)$|po$")),
    (Timing.OLD, re.compile(r"\([a-z]-1\)$")),
    (Timing.CHANGE, re.compile(r"^d(?=[wb])")),
)
# "Distance to centre 2 (4, 5)" is distance2. "Distance to B1" is not distance1.
_WORDS_AND_NUMBER = re.compile(r"([^\W\d]{4,})\.? [^\d()]{1,30}[ cm](\d{1,3})(?: ?\(.*\))?")
# A product or a difference, such as x1·w1 or d − y, is a step on the way.
_EXPRESSION = re.compile(
    r"^(?:[^\W\d]\w?\d?[*+-]?)?\(?[^\W\d]\d?[*+-]\(?[^\W\d]|^[wx]\d[wx]\d$|^\|.*\|$"
)


@lru_cache(maxsize=4096)
def meanings(phrases: Phrases, title: str, place: Place | None) -> Sequence[Meaning]:
    """The likeliest first. Without a `place`, on any part of the form."""
    vocabulary = phrases.vocabulary
    found: dict[str, Meaning] = {}
    for extra, spelling, timing, row in _spellings(title):
        key = name_key(spelling)
        own, usual = vocabulary.own.get(key), vocabulary.name(spelling)
        printed = None
        if place is not None or not usual:
            printed = phrases.name(spelling, place)
        first = [own, printed, usual]
        others = vocabulary.meanings.get(key, ())
        exist = [
            n
            for n in dict.fromkeys([*first, *others])
            if n is not None and _exists(phrases, n, place)
        ]
        for rank, name in enumerate(exist):
            found.setdefault(name, Meaning(extra + min(rank, 1) + rank / 10, name, timing, row))
        if found:
            break
    if not found and _EXPRESSION.search(name_key(title)):
        return [Meaning(0, "")]
    return sorted(found.values(), key=lambda each: each.cost)


def is_a_difference(title: str) -> bool:
    """Such as s − d, which may be what a form asks for under another sign."""
    return re.fullmatch(r"\(?\w{1,6}-\w{1,6}\)?", name_key(title)) is not None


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
    is_here = any(name in block.by_name and block.holds(place) for block in vocabulary.form.blocks)
    return is_here or vocabulary.slot_at(place, name) is not None


def _spellings(title: str) -> Iterator[Meaning]:
    """The title itself, then without its affixes, then its parts: "y = f(v)", "Sum (s)"."""
    title = without_latex(title[:120]).strip()
    parts = [part for part in re.split(r"[=≈]", title) if part.strip()]
    if inside := re.fullmatch(r"(.*\w{3}) ?[(\[]([^()]+)[)\]]", title):
        parts += [f"{inside[1]}(*)", inside[2], inside[1]]  # sign(s) is no s
    yield Meaning(0, title)
    if title.startswith("σ("):  # which would else be taken for a Σ
        yield Meaning(0, "σ(*)")
    for part in parts:
        yield Meaning(0, part)
        key = name_key(part)
        yield from _indexed(key)
        for timing, pattern in (*_AFFIXES.items(), *_OTHER_AFFIXES):
            if (bare := pattern.sub("", key)) != key:
                yield Meaning(0, bare, timing)
                yield Meaning(0, _AFFIXES[Timing.UNSTATED].sub("", bare), timing)
        if stem := _common_stem(part):
            yield Meaning(0, stem, timing_in(title) if "Δ" not in part else Timing.CHANGE)
    words = tidy(title).split()
    if 1 < len(words) < 5 and all(word.isalpha() for word in words[:-1]) and len(words[0]) > 2:
        yield Meaning(0.5, words[-1], timing_in(title))
    if found := _WORDS_AND_NUMBER.fullmatch(tidy(title)):
        yield Meaning(0.5, found[1] + found[2])
    yield from _loosely(name_key(title).strip("()") if title[:1] == "(" else name_key(title))


def _indexed(key: str) -> Iterator[Meaning]:
    """D(2) is d2, and so is d(P3, m2), in the third row."""
    if found := re.fullmatch(r"(d)\((\d+)\)", key):
        yield Meaning(0, found[1] + found[2])
    if found := re.fullmatch(r"([^\W\d]+)\((?:[^\W\d]?(\d+)|[^\W\d]),[^\W\d]?(\d+)\)", key):
        yield Meaning(0, found[1] + found[3], row=int(found[2]) if found[2] else None)


def _loosely(key: str) -> Iterator[Meaning]:
    """Without the step's number, as in net2; or with a dot for an argument, as in sign(7.5)."""
    yield Meaning(0.5, key)
    if found := re.fullmatch(r"([^\W\d]+)(\d{1,3})", key):
        yield Meaning(0.5, found[1], row=int(found[2]))
    for argument in (r"(?<=\|)[^()|]+", r"[^()|]+(?=\|)", r"(?<=\().+(?=\)$)"):
        yield Meaning(0.5, re.sub(argument, "*", key))


def _common_stem(names: str) -> str | None:
    """Of a list such as (w1 w2 b)."""
    stems = re.findall(r"([^\W\dΔ])_?1\b.*\1_?2\b", names)
    return stems[0] if stems and re.fullmatch(r"[(\[]?[\w,; ]+[)\]]?", names.strip()) else None
