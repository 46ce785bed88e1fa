"""A formula's MathML tree as typst's mathematics.

Each of the author's characters is in a string or is written as its code, so none is ever markup.
"""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from grader.rendering.notations import typst_string
from grader.rendering.texts.accents import accent_of
from grader.specs.texts.formulas import NO_FENCE, is_fenced, length_of

_NOTHING = '""'
_SCRIPTS = {
    "msub": ("scripts", "b"),
    "msup": ("scripts", "t"),
    "msubsup": ("scripts", "bt"),
    "munder": ("limits", "b"),
    "mover": ("limits", "t"),
    "munderover": ("limits", "bt"),
}
_LARGE = "∑∏∐⋃⋂⋀⋁⨁⨂"  # their limits move beside them in a line of text
# A displayed formula that is wider than the page is made smaller.
_FITTED = (
    "#layout(room=>{{let f=$display({})$;"
    "let k=calc.min(1,room.width/calc.max(1pt,measure(f).width));"
    "align(center,scale(k*100%,reflow:true,box(width:measure(f).width+.1pt,"
    'text(top-edge:"bounds",bottom-edge:"bounds",f))))}});'
)


def formula(tree: Element, *, is_display: bool) -> str:
    markup = _row(list(tree)) or _NOTHING
    return _FITTED.format(markup) if is_display else f"${markup}$"


def _code(text: str) -> str:
    return "".join(f"\\u{{{ord(each):x}}}" for each in text)


def _row(children: Sequence[Element]) -> str:
    return "".join(map(_markup, children))


def _argument(element: Element) -> str:
    return _markup(element) or _NOTHING


def _markup(element: Element) -> str:
    markup = _unstyled(element)
    classes = element.get("class", "").split()
    if not markup:
        return ""
    if (style := element.get("displaystyle")) and element.tag != "mtable":
        markup = f"{'display' if style == 'true' else 'inline'}({markup})"
    if colour := element.get("mathcolor"):
        markup = f'#text(rgb("{colour}"),${markup}$);'
    if "boxed" in classes:
        markup = f"#box(stroke:.5pt,inset:(x:.3em),outset:(y:.4em),${markup}$);"
    return markup


def _unstyled(element: Element) -> str:
    tag, text = element.tag, element.text or ""
    if tag == "mo":
        return _operator(element)
    if (
        tag == "mi"
        and len(text) == 1
        and not "\u00c0" <= text <= "\u024f"
        and not _is_cyrillic(text)
    ):
        return f"upright({_code(text)})" if element.get("mathvariant") else _code(text)
    if tag in ("mi", "mn", "mtext"):
        return _words(element) if text else ""
    if tag == "mspace":
        return _space(length_of(element, "width"))
    if tag == "mtable":
        return _table(element)
    if tag == "mfrac":
        above, below = map(_argument, element)
        if element.get("linethickness") == "0":
            return f"vec(delim:#none,{above},{below})"
        return f"frac({above},{below})"
    if tag == "mroot":
        return f"root({_argument(element[1])},{_argument(element[0])})"
    if accent := accent_of(element):
        return f"{accent.function}({_argument(element[0])})"
    if tag in _SCRIPTS:
        return _attached(element)
    if is_fenced(element):
        return _fenced(element)
    inside = _row(list(element))
    if tag == "msqrt":
        return f"sqrt({inside or _NOTHING})"
    return f"#hide(${inside}$);" if tag == "mphantom" and inside else inside


def _is_cyrillic(text: str) -> bool:
    return "\u0400" <= text <= "\u052f"


def _words(element: Element) -> str:
    """The mathematics font has no Cyrillic, and no bold or slanted letters with accents."""
    text, classes = element.text or "", element.get("class", "")
    if element.tag == "mn" or (not classes and (text.isascii() or max(text) > "\uffff")):
        return typst_string(text)
    weight = "bold" if "bold" in classes else "regular"
    style = "italic" if "italic" in classes else "normal"
    fonts = '("New Computer Modern","Libertinus Serif")'
    return f'#text(font:{fonts},weight:"{weight}",style:"{style}",{typst_string(text)});'


def _space(width: float) -> str:
    return f"#h({width:.3f}em);" if width else ""


def _operator(element: Element) -> str:
    """Typst spaces a sign by its class, as LaTeX does."""
    sign = element.text or ""
    if sign in (NO_FENCE, ""):
        return ""
    if sign[0].isalpha():
        return f"op({typst_string(sign)},limits:#{element.get('movablelimits', 'false')})"
    markup = _code(sign)
    if size := length_of(element, "minsize"):
        markup = f"stretch({markup},size:#{size:.3f}em)"
    elif element.get("stretchy") == "true" and sign in "|‖":
        return f"mid({markup})"
    is_tight = element.get("lspace") == element.get("rspace") == "0" and sign not in _LARGE + "∫"
    if is_tight or sign in "|‖" or (sign == "," and element.get("rspace") == "0"):
        return f'class("normal",{markup})'
    return markup


def _attached(element: Element) -> str:
    base, *scripts = element
    placing, sides = _SCRIPTS[element.tag]
    markup = _argument(base)
    is_brace = (accent := accent_of(base)) and not accent.mark
    if accent and is_brace and len(scripts) == 1:
        return f"{accent.function}({_argument(base[0])},{_argument(scripts[0])})"
    is_large = base.tag == "mo" and (base.text or "x") in _LARGE
    if placing == "scripts":
        markup = f"scripts({markup})" if base.tag == "mo" else markup
    elif base.get("movablelimits", str(is_large).lower()) == "false":
        markup = f"limits({markup})"
    attached = "".join(f",{side}:{_argument(s)}" for side, s in zip(sides, scripts, strict=True))
    return f"attach({markup}{attached})"


def _fenced(row: Element) -> str:
    left, right = (
        "" if end.text == NO_FENCE else f'class("{role}",{_code(end.text or "")})'
        for end, role in ((row[0], "opening"), (row[-1], "closing"))
    )
    return f"lr({left}{_row(row[1:-1]) or _NOTHING}{right})"


def _table(table: Element) -> str:
    style = {"true": "display"}.get(table.get("displaystyle", ""), "inline")
    if table.get("scriptlevel") == "1":
        style = "script"
    rows = [",".join(_cell(cell, style) for cell in row) or _NOTHING for row in table]
    classes = {name for row in table for cell in row for name in cell.get("class", "").split()}
    gap = 0 if "joined-left" in classes else 1 if "apart" in classes else 0.8
    row_gap = {"display": 0.6, "inline": 0.35, "script": 0.1}[style]
    options = f"delim:#none,column-gap:#{gap}em,row-gap:#{row_gap}em{_rules(table)}"
    return f"mat({options},{';'.join(rows) or _NOTHING})"


def _cell(cell: Element, style: str) -> str:
    """An alignment point before a cell sets it flush left, and one after it flush right."""
    classes = cell.get("class", "").split()
    # The empty string keeps a leading sign binary, and the space around a leading relation.
    lead = _NOTHING * ("joined-left" in classes)
    inside = f"{style}({lead}{_row(list(cell)) or _NOTHING})"
    return "&" * ("left" in classes) + inside + "&" * ("right" in classes)


def _rules(table: Element) -> str:
    across: set[int] = set()
    down: set[int] = set()
    for y, row in enumerate(table):
        for x, cell in enumerate(row):
            classes = cell.get("class", "")
            across |= {
                at for at, side in ((y, "top"), (y + 1, "bottom")) if f"rule-{side}" in classes
            }
            down |= {
                at for at, side in ((x, "left"), (x + 1, "right")) if f"rule-{side}" in classes
            }
    if not across | down:
        return ""
    hline, vline = ("".join(f"{at}," for at in sorted(each)) for each in (across, down))
    return f",augment:#(hline:({hline}),vline:({vline}))"
