"""Splits a typed vector or matrix into its entries."""

import re

from grader.reading.values.numbers import MAX_LENGTH

# The surest first: a bare comma may be a decimal mark, and a space may follow a minus sign.
_SEPARATORS = tuple(map(re.compile, (";", r";|,\s", "[;,]", r"\s*;\s*|,?\s+")))
_BETWEEN_ROWS = re.compile(r"[\])}]\s*[,;]?\s*[\[({]")
VECTOR = re.compile(r"[(\[](?=[^()\[\]]*\d)(?=[^()\[\]]*[,; ])[^()\[\]]*[)\]]")


def is_vector(text: str) -> bool:
    """As opposed to a number in brackets, such as (0,5)."""
    return (
        bool(VECTOR.fullmatch(text))
        and re.search(r"\d[,;]?\s+\S*\d|;|,.*,|,[-−]", text) is not None
    )


def split_list(text: str, *counts: int) -> list[str] | None:
    """The entries, row by row, by the first separator that gives one of the expected counts."""
    if len(text) > MAX_LENGTH * max(counts):
        return None
    inside = _unwrapped(text.strip().removesuffix("ᵀ").removesuffix("^T"))
    if inside[:1] in "[{" or (inside[:1] == "(" and re.match(r"\([^()]*[,;]", inside)):
        inside = _BETWEEN_ROWS.sub("; ", inside[1:-1])
    for separator in _SEPARATORS:
        parts = [part.strip() for part in separator.split(inside)]
        # "[0; −0,5]" has a decimal comma, since a matrix's rows are of one length.
        is_ragged = len({len(separator.split(row.strip())) for row in inside.split(";")}) > 1
        if len(parts) in counts and all(parts) and not is_ragged:
            return parts
    return None


def _unwrapped(text: str) -> str:
    """Without the outer brackets, if the first one closes only at the end."""
    depth = 0
    for character in text[:-1]:
        depth += (character in "[({") - (character in "])}")
        if not depth:
            return text
    return text[1:-1].strip() if text[-1:] in "])}" else text
