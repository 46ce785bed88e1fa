"""Cuts a line into clauses, and a clause into its names, its working and its result."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from grader.reading.spelling import without_latex
from grader.reading.values.lists import split_list

_OPEN, _CLOSE = "([{", ")]}"
_BRACKET = re.compile(f"[{re.escape(_OPEN + _CLOSE)}]")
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
ARROW = "↦"  # begins a clause that is a bare number after an arrow
_JOINING = r"and|so|then|hence|thus|oraz|więc|wiec|zatem|czyli|i|и|тогда|значит|dan|maka|和"
_BREAK = re.compile(rf"→|⇒|⟹|=>|->|;|,\s*(?=[^\W\d])|\.\s+(?=[^\W\d])|\s(?:{_JOINING})\s")
# "s = 8 y = 1": a result, and after it another name.
_NEXT_NAME = re.compile(
    rf"(=\s*(?:{_NUMBER}|[(\[][^()\[\]=]*[)\]]))\s+(?=[^\W\d][\w'′^]{{0,12}}\s*=(?!=))"
)
_OUTCOME = re.compile(rf"(?:→|⇒|⟹|=>|->)\s*({_NUMBER})(?=\.?\s*$|[,;]\s|\s+[(✓✗])")
_RESULT_THEN_COLON = re.compile(rf"(\)\s*=\s*{_NUMBER}|=\s*[(\[][^()\[\]]*[)\]])\s*:")
_COLON_THEN_NAME = re.compile(rf"(=\s*{_NUMBER}\s*:)\s*(?=[^\W\d][^=:;]{{0,15}}=)")
_LETTERED_INPUTS = re.compile(r"\bA ?= ?[-−]?[\d.,]+ ?\S{0,3} B ?=")  # this B is no bias
_TRANSPOSED = re.compile(r"(?<=[\])])\s?(?:\^\(?T\)?|ᵀ|T\b)")
_NAMES_AND_VALUES = re.compile(
    r"[(\[]((?:[^\W\d]\w?[,;] ?)+[^\W\d]\w?)[)\]]\s*=\s*([(\[][^()\[\]]*[)\]])(?!\s*[-+=])"
)
# What follows a result: "> 0", "≠ d = −1", "= d".
_REMARK = re.compile(rf"(=\s*{_NUMBER})\s*(?:(?:[<>≤≥≠]|!=|==).*|=\s*[^\W\d]\w?\.?$)")
_VERBS = (
    r"is|are|equals|becomes?|comes to|returns|gives|wynosi|wynoszą|to|jest|равен|равна|равно|равны"
    r"|получаем|adalah"
)
_VERB = re.compile(rf"\s(?:{_VERBS})\s(?=[-−–+(\[]*\.?\d|\w+\.?$)")
_LAST_WORD = re.compile(rf"([^\W\d]+(?: [^\W\d]+)*) ({_NUMBER}|\w+)[.!]?")
_COLON = re.compile(":")
_EQUALS = re.compile(r"(?<![<>!=])=+(?![<>])")
_END = r"[.,!:✓✔]*\s*$"
_PROSE = r"[.,!]?\s+(?=[^\W\d]{2}|\([^\W\d]|\(\S+ [^\W\d]|[✓✔])"
_ENDLESS = r"[-−–]?\d+[.,]\d+(?:\.{2,3}|…)"  # as in 0.33…
_RESULT = re.compile(
    rf"({_ENDLESS}|{_NUMBER}(?:\s?%)?|[(\[][^()\[\]]*[)\]])(?:{_END}|{_PROSE})(.*)"
)
_CONDITION = re.compile(r"(?i)(if|when|for|gdy|jeśli|jeżeli|dla|если|при|jika)\b")


class Statement(NamedTuple):
    """`name = working = result`, or `caption: result`. `links` has all between the equals signs."""

    links: Sequence[str]
    is_captioned: bool = False
    is_spoken: bool = False  # it has no sign, as "the output is 1"

    @property
    def result(self) -> str:
        return self.links[-1]


def clauses(line: str) -> list[str]:
    line = _TRANSPOSED.sub("", without_latex(line).translate(_SIGNS).replace(":=", "="))
    if _LETTERED_INPUTS.search(line):
        line = re.sub(r"\b[A-D](?= ?=)", lambda name: f"x{'ABCD'.index(name[0]) + 1}", line)
    line = _NAMES_AND_VALUES.sub(_paired, line.replace("+=", "(change) ="))
    line = _OUTCOME.sub(rf";{ARROW}\1", _RESULT_THEN_COLON.sub(r"\1;", line))
    line = _NEXT_NAME.sub(r"\1;", _COLON_THEN_NAME.sub(r"\1;", line))
    return [clause for piece in _split(line, _BREAK) if (clause := piece.strip())]


@lru_cache(maxsize=1024)  # such as "y = 1" recur, and a file may be read in several ways
def statement(clause: str) -> Statement | None:
    clause = _REMARK.sub(r"\1", clause)
    verb = _VERB.search(clause.partition("=")[0]) if ":" not in clause else None
    said = f"{clause[: verb.start()]}={clause[verb.end() :]}" if verb else clause
    links = [link.strip() for link in _split(said, _EQUALS)]
    if len(links) > 1:
        return Statement(links, is_spoken="=" not in clause)
    parts = [part.strip() for part in _split(clause, _COLON)]
    if len(parts) > 1 and parts[-1]:
        return Statement(parts[-2:], is_captioned=True)
    found = _LAST_WORD.fullmatch(clause[-80:])
    return Statement(list(found.groups()), is_spoken=True) if found else None


def bare_result(link: str) -> str | None:
    """Without the prose after it. None for a definition, such as "1 if s > 0"."""
    found = _RESULT.fullmatch(link)
    if found is None:
        return link.rstrip(".,!: ")
    return None if _CONDITION.match(found[2]) else found[1]


def _paired(found: re.Match[str]) -> str:
    """Of "(b, w1, w2) = (0, 1, 2)"."""
    names = re.split(r"[,;] ?", found[1])
    values = split_list(found[2], len(names))
    return "; ".join(map("{} = {}".format, names, values)) if values else found[0]


def _split(text: str, pattern: re.Pattern[str]) -> Iterator[str]:
    """At the matches that lie outside all brackets. If these do not balance, at every match."""
    if not _BRACKET.search(text):
        yield from pattern.split(text)
        return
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
