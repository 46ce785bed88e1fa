"""Finds a category or a class that looks like a mistyping of another, as "suny" of "sunny"."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import zip_longest

from pydantic import BaseModel

from grader.advice import Advice, sentences
from grader.advice.naming import key_id, key_name
from grader.engine.expressions import KeyPath
from grader.engine.prose import Text
from grader.models.spec import Spec

LONGEST_CODE = 4  # capitals, as in III or AAB, where one letter more means another thing


def about_typos(spec: Spec) -> Iterator[Advice]:
    """A suspect occurs once in the whole spec, in a column where other values are repeated."""
    own = {
        key: getattr(spec, key) for key in type(spec).model_fields if key not in Spec.model_fields
    }
    words = dict(_words_in(own, ()))
    uses = Counter([*words.values(), *(key for path in words for key in path)])
    columns: dict[tuple[object, ...], dict[KeyPath, str]] = {}
    for path, word in words.items():
        if sum(map(str.isalpha, word)) > 1:  # and so it is no number, and no single letter
            columns.setdefault(_column_of(path), {})[path] = word
    for column in columns.values():
        counts = Counter(column.values())
        if len(counts) == len(column):
            continue
        known = [word for word, _ in counts.most_common() if uses[word] > 1]
        for path, word in column.items():
            if uses[word] > 1:
                continue
            if meant := next((other for other in known if looks_mistyped(word, other)), None):
                yield _typo(spec, path, word, meant, is_usual=uses[meant] > 1)
            known.append(word)


def _typo(spec: Spec, path: KeyPath, word: str, meant: str, *, is_usual: bool) -> Advice:
    if is_usual:
        text = Text("{key}: “{word}” occurs only here. Did you mean “{meant}”?")
    else:
        text = Text(
            "{key}: “{word}” and “{meant}” count as different values. If they are one, spell them"
            " alike."
        )
    text = text.with_arguments({"key": key_name(spec, path), "word": word, "meant": meant})
    if _mixes_alphabets(word):
        text = sentences(text, Text("The word mixes letters of two alphabets."))
    return Advice("typo", text, [key_id(path)])


def _words_in(item: object, path: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    if isinstance(item, str):
        yield path, item
    elif isinstance(item, BaseModel):
        yield from _words_in({key: getattr(item, key) for key in type(item).model_fields}, path)
    elif isinstance(item, Mapping | list | tuple):
        for key, inner in item.items() if isinstance(item, Mapping) else enumerate(item):
            yield from _words_in(inner, (*path, key))


def _column_of(path: KeyPath) -> tuple[object, ...]:
    """A table's `rows` have a column at each position. In other lists all items are of one sort."""
    keys = tuple(None if isinstance(part, int) else part for part in path)
    return (*keys, path[-1]) if path[0] == "rows" else keys


def looks_mistyped(text: str, meant: str) -> bool:
    """Whether the two differ only in case, accents or spacing, or by one slip in one word."""
    if max(len(text), len(meant)) <= LONGEST_CODE and text.isupper() and meant.isupper():
        return False
    own, other = _plain_words(text), _plain_words(meant)
    if "".join(own) == "".join(other):
        return sum(map(str.isalpha, text)) > 1
    differing = [pair for pair in zip(own, other, strict=False) if pair[0] != pair[1]]
    return len(own) == len(other) and len(differing) == 1 and _is_one_slip(*differing[0])


@lru_cache(maxsize=1024)
def _plain_words(text: str) -> Sequence[str]:
    letters = unicodedata.normalize("NFD", text.casefold().replace("ł", "l"))
    bare = "".join(each for each in letters if not unicodedata.combining(each))
    return re.findall(r"[^\W\d_]+|\S", bare.replace("_", " ").rstrip(".;"))


def _is_one_slip(word: str, meant: str) -> bool:
    """One letter is added, lost or replaced, or two have changed places."""
    if not (word.isalpha() and meant.isalpha()) or min(len(word), len(meant)) < 2:
        return False
    start = next(at for at, (own, other) in enumerate(zip_longest(word, meant)) if own != other)
    rest, other = word[start:], meant[start:]
    if rest == other[1::-1] + other[2:]:
        return True
    if not (rest[1:] in (other, other[1:]) or rest == other[1:]):
        return False
    # Short words are often one letter apart, above all at their start, as "low" and "slow" are.
    return _mixes_alphabets(word) or max(len(word), len(meant)) >= (3 if start else 5)


def _mixes_alphabets(word: str) -> bool:
    return len({unicodedata.name(each, "")[:5] for each in word if each.isalpha()}) > 1
