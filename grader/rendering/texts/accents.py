"""The marks above and below a formula's letters, for the formats that are not MathML."""

from typing import NamedTuple
from xml.etree.ElementTree import Element


class Accent(NamedTuple):
    """`mark` is a combining character, and `function` is typst's."""

    mark: str
    function: str


_ABOVE = {
    sign: Accent(mark, function)
    for signs, mark, function in (
        ("ˆ^\u0302", "\u0302", "hat"),
        ("˜~\u0303", "\u0303", "tilde"),
        ("¯\u0304", "\u0304", "macron"),
        ("‾_\u0332\u0305", "\u0305", "overline"),
        ("→\u20d7", "\u20d7", "arrow"),
        ("←\u20d6", "\u20d6", "arrow.l"),
        ("˙\u0307", "\u0307", "dot"),
        ("¨\u0308", "\u0308", "dot.double"),
        ("ˇ\u030c", "\u030c", "caron"),
        ("˘\u0306", "\u0306", "breve"),
        ("´ˊ\u0301", "\u0301", "acute"),
        ("`ˋ\u0300", "\u0300", "grave"),
        ("⏞", "", "overbrace"),
    )
    for sign in signs
}
_BELOW = {**dict.fromkeys("_\u0332", Accent("\u0332", "underline")), "⏟": Accent("", "underbrace")}


def accent_of(element: Element) -> Accent | None:
    if element.tag == "mover" and element.get("accent") == "true":
        return _ABOVE.get(element[1].text or "")
    if element.tag == "munder" and element.get("accentunder") == "true":
        return _BELOW.get(element[1].text or "")
    return None
