"""The signs of mathematics in each kind of document. Every method returns finished markup."""

import re
from collections.abc import Sequence

from markupsafe import escape

_SUBSCRIPTS = str.maketrans("0123456789ijk", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖ")
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>|&#~$]")


class PlainText:
    stacks_fractions = False

    def escape(self, text: str) -> str:
        return text

    def number(self, digits: str) -> str:
        return digits

    def word(self, text: str) -> str:
        return self.escape(text)

    def symbol(self, letter: str, subscript: str, mark: str) -> str:
        small = subscript.translate(_SUBSCRIPTS)
        if any(map(str.__eq__, small, subscript)):
            small = self._long_subscript(subscript)
        return letter + mark + small

    def _long_subscript(self, subscript: str) -> str:
        return f"_{subscript}"

    def infix(self, sign: str) -> str:
        return sign if sign in "·/" else f" {self.escape(sign)} "

    def prefix(self, sign: str) -> str:
        return self.escape(sign)

    def fenced(self, inside: str, left: str = "(", right: str = ")") -> str:
        return self.escape(left) + inside + self.escape(right)

    def call(self, name: str, argument: str) -> str:
        return ("√" if name == "sqrt" else name) + self.fenced(argument)

    def fraction(self, dividend: str, divisor: str) -> str:
        return f"{dividend}/{divisor}"

    def power(self, base: str, exponent: int) -> str:
        return base + str(exponent).translate(_SUPERSCRIPTS)

    def line(self, pieces: Sequence[str]) -> str:
        """A whole formula. It may be broken between its pieces."""
        return "".join(pieces).strip()


class Markdown(PlainText):
    """Unicode mathematics: it reads the same on GitHub, in an editor and in an LMS."""

    def escape(self, text: str) -> str:
        return _MARKDOWN_SIGNS.sub(r"\\\g<0>", text)

    def infix(self, sign: str) -> str:
        return sign if sign in "·/" else f" {sign} "

    def _long_subscript(self, subscript: str) -> str:
        return f"<sub>{subscript}</sub>"


class MathML(PlainText):
    stacks_fractions = True

    def escape(self, text: str) -> str:
        return str(escape(text))

    def number(self, digits: str) -> str:
        return f"<mn>{digits}</mn>"

    def word(self, text: str) -> str:
        return f"<mtext>{self.escape(text)}</mtext>"

    def symbol(self, letter: str, subscript: str, mark: str) -> str:
        # Slanted by CSS: automatic italics need a mathematics font, which many phones lack.
        base = f'<mi mathvariant="normal" class="v">{letter}{mark}</mi>'
        if not subscript:
            return base
        tag = "mn" if subscript.isdigit() else "mtext"
        # Without such a font, a letter's tail would also push its subscript far down.
        base = f'<mpadded depth="0">{base}</mpadded>' if letter[-1] in "gjpqyημρ" else base
        return f"<msub>{base}<{tag}>{subscript}</{tag}></msub>"

    def infix(self, sign: str) -> str:
        if sign == "·":
            return '<mo lspace=".1em" rspace=".1em">·</mo>'
        return f'<mo form="infix" stretchy="false">{self.escape(sign)}</mo>'

    def prefix(self, sign: str) -> str:
        return f'<mo lspace="0" rspace="0" stretchy="false">{sign}</mo>'

    def fenced(self, inside: str, left: str = "(", right: str = ")") -> str:
        return f"<mrow>{self.prefix(left)}{inside}{self.prefix(right)}</mrow>"

    def call(self, name: str, argument: str) -> str:
        if name == "sqrt":
            return f"<msqrt>{argument}</msqrt>"
        return f"<mi>{name}</mi>{self.fenced(argument)}"

    def fraction(self, dividend: str, divisor: str) -> str:
        return f'<mfrac displaystyle="true"><mrow>{dividend}</mrow><mrow>{divisor}</mrow></mfrac>'

    def power(self, base: str, exponent: int) -> str:
        return f"<msup><mrow>{base}</mrow><mn>{exponent}</mn></msup>"

    def line(self, pieces: Sequence[str]) -> str:
        # Browsers do not wrap inside a math element.
        return "<wbr>".join([f"<math>{piece}</math>" for piece in pieces])
