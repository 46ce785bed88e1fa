"""A text's formulas, figures and quoted givens in HTML, for a page or for a quiz."""

from xml.etree.ElementTree import Element

from markupsafe import escape

from grader.rendering.notations import MathML
from grader.rendering.texts.pieces import Latex, Piece, Quote
from grader.rendering.writer import Writer

LONGEST_UNBROKEN = 20  # characters of a formula within a line
_BREAKS = "=≈≤≥<>+−,;"
# An LMS has none of the page's style sheet, and so not its font.
_FONTS = "font-family:'Cambria Math','STIX Two Math','DejaVu Math TeX Gyre',math"
_STYLES = {
    "left": "text-align:left;justify-items:start",
    "right": "text-align:right;justify-items:end",
    "joined-left": "padding-left:0",
    "joined-right": "padding-right:0",
    "apart": "padding-left:1em",
    "bold": "font-weight:bold",
    "italic": "font-style:italic",
    "boxed": "border:1px solid;padding:.2em",
    **{f"rule-{side}": f"border-{side}:1px solid" for side in ("left", "right", "top", "bottom")},
}


def as_html(piece: Piece, writer: Writer) -> str:
    is_quiz = not isinstance(writer.notation, MathML)
    if isinstance(piece, Quote):
        return str(writer.markup(piece.value))
    if isinstance(piece, Latex):
        return _formula(piece, is_quiz=is_quiz)
    look = 'style="max-width:100%"' if is_quiz else 'class="figure"'
    address, words = piece.figure.image.address, escape(piece.words)
    return f'<img src="{address}" alt="{words}" width="{piece.width}" {look}>'


def _formula(formula: Latex, *, is_quiz: bool) -> str:
    """Browsers do not wrap inside a math element, so a long formula in a line is several."""
    root = formula.tree
    attributes = ' display="block"' * formula.is_display + f' style="{_FONTS}"' * is_quiz
    may_break = not formula.is_display and len("".join(root.itertext())) > LONGEST_UNBROKEN
    markup = ""
    for child in root:
        if may_break and child.tag == "mo" and (child.text or "x") in _BREAKS and not child.attrib:
            markup += f'<mo form="infix">{escape(child.text)}</mo></math><wbr><math{attributes}>'
        else:
            markup += _element(child, is_quiz)
    return f"<math{attributes}>{markup}</math>"


def _element(element: Element, is_quiz: bool) -> str:
    tag, attributes, text = element.tag, dict(element.attrib), element.text or ""
    if tag in ("msup", "msubsup") and (primes := element[-1].text) in ("′", "″", "‴"):
        # A font's prime is raised already. Only a browser that has its small shape sets it well.
        base, *below = (_element(child, is_quiz) for child in element[:-1])
        primed = f'<mrow>{base}<mo lspace="0" rspace="0">{primes}</mo></mrow>'
        return f"<msub>{primed}{below[0]}</msub>" if below else primed
    if is_quiz and (classes := attributes.pop("class", "").split()):
        attributes["style"] = ";".join(_STYLES[name] for name in classes)
        if classes[0] in ("left", "right"):
            attributes["columnalign"] = classes[0]
    if is_quiz and tag == "mspace" and (width := attributes.get("width")):
        # Canvas removes a space's width.
        tag, attributes, text = "mtext", {}, "\u2009" * round(6 * float(width.removesuffix("em")))
    written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    inside = "".join(_element(child, is_quiz) for child in element)
    return f"<{tag}{written}>{escape(text)}{inside}</{tag}>"
