"""A page's SVG as a file of its own, for typst to place."""

import re

from markupsafe import Markup

# The size on paper of one unit of a drawing, in points.
UNIT = 0.72
_OPENING = re.compile(r'<svg (class="\w+") (viewBox="\S+ \S+ (\S+) (\S+)")[^>]*>')
_NOT_IN_XML = re.compile("[\ufffe\uffff]")


def size_of(svg: str) -> tuple[float, float]:
    """Its width and its height on paper, in millimetres."""
    opening = _OPENING.search(svg)
    assert opening is not None
    width, height = (float(units) * UNIT * 25.4 / 72 for units in opening.groups()[2:])
    return width, height


def drawing(svg: str, css: str) -> Markup:
    """The arguments of `drawing` in page.typ: the file, its width and its height."""
    opening = _OPENING.search(svg)
    assert opening is not None
    kind, view, width, height = opening.groups()
    file = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {kind} {view} font-family="Libertinus Serif">'
        f"<style>{css}</style>{_NOT_IN_XML.sub(' ', svg[opening.end() :])}"
    )
    string = file.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "")
    return Markup(f'"{string}", {UNIT * float(width):.1f}pt, {UNIT * float(height):.1f}pt')
