"""Mathematics in plain HTML, and text that an XML file can carry.

Canvas drops style sheets and SVG, and its older releases MathML too. Italics, subscripts and
superscripts pass through every editor and filter, and take far less room.
"""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from markupsafe import escape

from grader.engine.numbers import Number, decimal_places, fixed
from grader.rendering.notations import PlainText
from grader.rendering.writer import Writer
from grader.specs.exercise import Exercise

LONGEST_NAME = 200
MOST_PLACES_IN_POINTS = 4
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class PlainHtml(PlainText):
    def escape(self, text: str) -> str:
        return str(escape(text))

    def symbol(self, letter: str, subscript: str, superscript: str) -> str:
        is_word = letter[1:2].isalpha() and letter.isascii()
        parts = (("" if is_word else "i", letter), ("sub", subscript), ("sup", superscript))
        return "".join(self._within(tag, text) for tag, text in parts if text)

    def infix(self, sign: str) -> str:
        return self.escape(super().infix(sign))

    def power(self, base: str, exponent: str) -> str:
        return f"{base}<sup>{exponent}</sup>"

    def subscripted(self, base: str, below: str) -> str:
        return f"{base}<sub>{below}</sub>"

    def _within(self, tag: str, text: str) -> str:
        return f"<{tag}>{self.users_text(text)}</{tag}>" if tag else self.users_text(text)


_PLAIN_HTML = PlainHtml()


class QuizWriter(Writer):
    def __init__(self, exercise: Exercise, language: str) -> None:
        super().__init__(exercise, "html", language, _PLAIN_HTML)


def as_name(item: object, writer: Writer) -> str:
    """A title for a list of questions, where both systems would strip what looks like a tag."""
    return str(writer.plain().write(item)).translate(str.maketrans("<>", "‹›"))[:LONGEST_NAME]


def decimal(value: Number) -> str:
    """With an ASCII minus, and never as a fraction. Only points can have endless decimals."""
    places = decimal_places(value)
    return fixed(value, MOST_PLACES_IN_POINTS if places is None else places)


def add(parent: Element, path: str, text: str | None = None, /, **attributes: str) -> Element:
    """New elements, each in the one before. The last gets the text and the attributes."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text = text
    parent.attrib.update(attributes)
    return parent


def as_xml(root: Element) -> str:
    indent(root)
    body = _NOT_IN_XML.sub(" ", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'
