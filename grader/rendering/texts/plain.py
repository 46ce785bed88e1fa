"""A text's formulas, figures and quoted givens as readable plain text."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import accumulate
from xml.etree.ElementTree import Element

from grader.engine.prose import Text
from grader.rendering.texts.accents import accent_of
from grader.rendering.texts.pieces import Latex, Piece, Quote
from grader.rendering.writer import Writer
from grader.specs.texts.formulas import NO_FENCE, is_fenced, length_of

_LOWERED = dict(zip("0123456789+−=()ijklmnt,", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ᵢⱼₖₗₘₙₜ,", strict=True))
_RAISED = dict(zip("0123456789+−()inklT⊤′″∗*∘", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁱⁿᵏˡᵀᵀ′″**°", strict=True))
_TIGHT = "()[]{}|‖⟨⟩⌊⌋⌈⌉/!′″.…⋅·∂∇"
_LARGE = "∑∏∫⋃⋂"
_ATOM = re.compile(r"√?(?:[0-9]+(?:[.,][0-9]+)?|∂?[^\W\d_][\u0300-\u036f\u20d7]?)[₀-ₜᵢⱼ⁰-ⁿ¹²³]*")


def as_plain_text(piece: Piece, writer: Writer) -> str:
    """A displayed formula is between two NULs, for the caller to put on lines of its own."""
    if isinstance(piece, Quote):
        return str(writer.markup(piece.value))
    if not isinstance(piece, Latex):
        figure = Text("Figure")
        named = Text("{name}: {value}", name=figure, value=piece.words) if piece.words else figure
        label = f"[{writer.markup(named)}]"
        writer.figures_named.append((label, piece))
        return label
    tree = piece.tree
    is_lines = piece.is_display and len(tree) == 1 and tree[0].tag == "mtable"
    lines = _rows(tree[0]) if is_lines else [_tidy(_text(tree))]
    return (
        "\0" + "\n".join(f"    {line}" for line in lines) + "\0" if piece.is_display else lines[0]
    )


def _tidy(text: str) -> str:
    return re.sub(r"(?<=[(\[]) | (?=[)\],;])", "", " ".join(text.split()))


def _text(element: Element) -> str:
    tag = element.tag
    if tag == "mo":
        return _operator(element)
    if tag in ("mi", "mn", "mtext"):
        return "".join(map(_ordinary, element.text or ""))
    if tag in ("mspace", "mphantom"):
        return " " * (tag == "mphantom" or length_of(element, "width") > 0)
    if tag == "mtable":
        return f"[{'; '.join(_rows(element))}]"
    if tag in ("math", "mrow", "mtd"):
        return _row(element)
    if tag == "msqrt":
        return f"√{_grouped(_row(element))}"
    base, *others = (_tidy(_text(child)) for child in element)
    if tag == "mfrac":
        is_binomial = element.get("linethickness") == "0"
        return f"{base} ¦ {others[0]}" if is_binomial else f"{_grouped(base)}/{_grouped(others[0])}"
    if tag == "mroot":
        return f"{_script(others[0], _RAISED, '')}√{_grouped(base)}"
    if accent := accent_of(element):
        if not accent.mark:
            return f"({base})"
        if accent.function.endswith("line"):
            return "".join(each + accent.mark for each in base)
        return (base if len(base) == 1 else f"({base})") + accent.mark
    below = others.pop(0) if tag in ("msub", "msubsup", "munder", "munderover") else ""
    above = others[0] if others else ""
    scripts = _script(below, _LOWERED, "_") + _script(above, _RAISED, "^")
    if element[0].tag == "mfrac" or (element[0].tag == "mrow" and re.search("[ /]", base)):
        base = base if base.replace(" ", "").isalpha() else _grouped(base)
    if element[0].tag == "mo":
        spaced = _operator(element[0])
        return (
            " " * spaced.startswith(" ")
            + base
            + scripts
            + " " * (spaced != base or base in _LARGE or base.isalpha())
        )
    return base + scripts + " " * bool(re.search(r"[_^]\w+$", scripts))


def _row(row: Element) -> str:
    texts = [_text(child) for child in row]
    for index, child in enumerate(row):
        # A fraction beside another factor needs brackets: 1/2x would be misread.
        beside = [each for each in row[max(0, index - 1) : index + 2] if each is not child]
        if _is_fraction(child) and any(map(_is_factor, beside)):
            texts[index] = f"({texts[index]})"
    if is_fenced(row) and len(row) == 3 and row[1].tag == "mtable":
        texts[1] = texts[1][1:-1]
        texts[2] = texts[2] or "}" * (texts[0] == "{")
    if len(row) > 1 and row[0].tag == "mo" and row[0].text in ("−", "+", "±"):
        texts[0] = texts[0].strip()
    return "".join(texts)


def _is_fraction(element: Element) -> bool:
    while element.tag == "mrow" and len(element) == 1:
        element = element[0]
    return element.tag == "mfrac" and element.get("linethickness") != "0"


def _is_factor(element: Element) -> bool:
    if element.tag == "mo":
        sign = element.text or ""
        return sign in _LARGE + "/|‖" or sign.isalpha() or element.get("stretchy") == "false"
    return element.tag != "mtext" and length_of(element, "width") < 0.5


def _operator(element: Element) -> str:
    sign = element.text or ""
    if sign[:1].isalpha():  # a function's name
        before, after = (" " * (length_of(element, side) > 0) for side in ("lspace", "rspace"))
        return before + sign + after
    if sign in ",;":
        return sign + " " * (element.get("rspace") != "0")
    if sign in _TIGHT + NO_FENCE or element.get("lspace") == element.get("rspace") == "0":
        return sign.replace("⋅", "·").replace(NO_FENCE, "")
    return f"{sign} " if sign in _LARGE else f" {sign} "


def _rows(table: Element) -> list[str]:
    def cells(row: Iterable[Element]) -> str:
        text = ""
        for cell in row:
            own, is_joined = _tidy(_text(cell)), "joined-left" in cell.get("class", "")
            text += (" " if is_joined or not text or text[-1] in ",:" else ", ") + own
        return text.strip()

    return [cells(row) for row in table]


def _ordinary(character: str) -> str:
    """Bold and script letters are missing from most fonts, but ℝ is not."""
    is_styled = ord(character) > 0xFFFF or character == "\xa0"
    return unicodedata.normalize("NFKC", character) if is_styled else character


def _script(text: str, small: dict[str, str], sign: str) -> str:
    tight = text.replace(" ", "")
    if all(each in small for each in tight):
        return "".join(small[each] for each in tight)
    return sign + (text if text.isalnum() else f"({text})")


def _grouped(text: str) -> str:
    text = _tidy(text)
    depths = list(accumulate((each == "(") - (each == ")") for each in text))
    is_bracketed = (text[:1] == "(" and all(depths[:-1])) or re.fullmatch(r"([|‖])[^|‖]*\1", text)
    return text if is_bracketed or _ATOM.fullmatch(text) else f"({text})"
