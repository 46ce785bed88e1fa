"""Cuts a line into clauses, and a clause into its names, its working and its result."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from grader.reading.spelling import without_latex

_OPEN, _CLOSE = "([{", ")]}"
_SIGNS = str.maketrans(
    {
        "，": ", ",
        "；": ";",
        "：": ":",
        "（": "(",
        "）": ")",
        "＝": "=",
        "≈": "=",
        "←": "=",
        "≅": "=",
    }
)
_NUMBER = r"(?:[-−–+] ?)?(?:\d[\d.,/]*(?<![.,])|[.,]\d+|[½-¾])"
_JOINING = r"and|so|then|hence|thus|oraz|więc|wiec|zatem|czyli|i|и|тогда|значит|dan|maka|和"
_BREAK = re.compile(rf"→|⇒|⟹|=>|->|;|,\s*(?=[^\W\d])|\.\s+(?=[^\W\d])|\s(?:{_JOINING})\s")
# "s = 8 y = 1": a result, and after it another name.
_NEXT_NAME = re.compile(
    rf"(=\s*(?:{_NUMBER}|[(\[][^()\[\]=]*[)\]]))\s+(?=[^\W\d][\w'′^]{{0,12}}\s*=(?!=))"
)
_COLON = re.compile(":")
_EQUALS = re.compile(r"(?<![<>!=])=+(?![<>])")
_END = r"[.,!:✓✔]*\s*$"
_PROSE = r"[.,!]?\s+(?=[^\W\d]{2}|\([^\W\d]|\(\S+ [^\W\d]|[✓✔])"
_RESULT = re.compile(rf"({_NUMBER}(?:\s?%)?|[(\[][^()\[\]]*[)\]])(?:{_END}|{_PROSE})(.*)")
_CONDITION = re.compile(r"(?i)(if|when|for|gdy|jeśli|jeżeli|dla|если|при|jika)\b")


class Statement(NamedTuple):
    """`name = working = result`, or `caption: result`. `links` has all between the equals signs."""

    links: list[str]
    is_captioned: bool = False

    @property
    def result(self) -> str:
        return self.links[-1]


def clauses(line: str) -> list[str]:
    line = _NEXT_NAME.sub(r"\1;", without_latex(line).translate(_SIGNS).replace(":=", "="))
    return [clause for piece in _split(line, _BREAK) if (clause := piece.strip())]


def statement(clause: str) -> Statement | None:
    links = [link.strip() for link in _split(clause, _EQUALS)]
    if len(links) > 1:
        return Statement(links)
    parts = [part.strip() for part in _split(clause, _COLON)]
    return Statement(parts[-2:], True) if len(parts) > 1 and parts[-1] else None


def bare_result(link: str) -> str | None:
    """Without the prose after it. None for a definition, such as "1 if s > 0"."""
    found = _RESULT.fullmatch(link)
    if found is None:
        return link.rstrip(".,!: ")
    return None if _CONDITION.match(found[2]) else found[1]


def _split(text: str, pattern: re.Pattern[str]) -> Iterator[str]:
    """At the matches that lie outside all brackets. If these do not balance, at every match."""
    is_balanced = sum(map(text.count, _OPEN)) == sum(map(text.count, _CLOSE))
    start = counted = depth = 0
    for found in pattern.finditer(text):
        before = text[counted : found.start()]
        depth += sum(map(before.count, _OPEN)) - sum(map(before.count, _CLOSE))
        counted = found.start()
        if depth <= 0 or not is_balanced:
            yield text[start : found.start()]
            start = found.end()
    yield text[start:]
