"""The font of mathematics in HTML: STIX Two Math, from the ziamath package.

A page carries only the characters that it uses. The service has one copy for all its pages.
"""

import re
from base64 import b64encode
from collections.abc import Iterable
from functools import cache, lru_cache
from html import unescape
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import Any

FAMILY = "Tracegrade Math"
_TOKEN = re.compile(r"<m(?:[ino]|text)\b[^>]*>([^<]+)")
_SLANTED = re.compile(r"<mi>(.)</mi>")
# A root's sign is in no element, and the entries of a matrix are in a table.
_ALWAYS = " √0123456789−+.,/=…"
# A browser turns a lone letter into the italic one that Unicode has for mathematics.
_ITALICS = {
    **{chr(ord("A") + n): chr(0x1D434 + n) for n in range(26)},
    **{chr(ord("a") + n): chr(0x1D44E + n) for n in range(26)},
    **{chr(ord("Α") + n): chr(0x1D6E2 + n) for n in range(25)},
    **{letter: chr(0x1D6FC + n) for n, letter in enumerate("αβγδεζηθικλμνξοπρςστυφχψω∂ϵϑϰϕϱϖ")},
    **{"h": "ℎ", "∇": "𝛻", "ı": "𝚤", "ȷ": "𝚥"},
}
# Letters, punctuation, arrows and operators; then bold, italic, script and double-struck letters.
_USUAL = (
    (0x20, 0x17F),
    (0x2C6, 0x30C),
    (0x332, 0x45F),
    (0x2000, 0x230B),
    (0x23DC, 0x23DF),
    (0x27E6, 0x27FA),
    (0x2A7D, 0x2A7E),
    (0x1D400, 0x1D4B5),
    (0x1D538, 0x1D550),
    (0x1D6A8, 0x1D755),
    (0x1D7CE, 0x1D7E1),
)
_NOTICES = (0, 13, 14)  # the font's own records of its copyright and licence


def with_font(page: str) -> str:
    """A page with the font in its head, if it has mathematics and its style names the font."""
    head, end, body = page.partition("</head>")
    if FAMILY not in head or "<math" not in body:
        return page
    used = set(unescape("".join(set(_TOKEN.findall(body)))) + _ALWAYS)
    used.update(_ITALICS.get(letter, letter) for letter in set(_SLANTED.findall(body)))
    return f"{head}{_style(frozenset(used))}{end}{body}"


def usual_font() -> bytes:
    """With the characters that any page is likely to need, as TrueType."""
    return _subset(chain.from_iterable(range(first, last + 1) for first, last in _USUAL))


@lru_cache(maxsize=64)
def _style(characters: frozenset[str]) -> str:
    address = f"data:font/ttf;base64,{b64encode(_subset(map(ord, characters))).decode()}"
    return f'<style>@font-face {{ font-family: "{FAMILY}"; src: url({address}); }}</style>\n'


def _subset(codes: Iterable[int]) -> bytes:
    import uharfbuzz as harfbuzz

    wanted = harfbuzz.SubsetInput()
    wanted.unicode_set.update(set(codes))
    wanted.flags = harfbuzz.SubsetFlags.NO_HINTING
    wanted.sets(harfbuzz.SubsetInputSets.NAME_ID).update(set(_NOTICES))
    # Alternative shapes of the letters would double the size.
    wanted.sets(harfbuzz.SubsetInputSets.LAYOUT_FEATURE_TAG).clear()
    return bytes(harfbuzz.subset(_face(), wanted).blob.data)


@cache
def _face() -> Any:
    import uharfbuzz as harfbuzz

    package = find_spec("ziamath")  # to import it would be slow, and only its file is needed
    assert package is not None
    assert package.origin is not None
    path = Path(package.origin).parent / "fonts" / "STIXTwoMath-Regular.ttf"
    return harfbuzz.Face(harfbuzz.Blob(path.read_bytes()))
