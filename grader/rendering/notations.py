"""The signs of mathematics in each kind of document. Every method returns finished markup."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from markupsafe import escape

_SUBSCRIPTS = str.maketrans("0123456789ijkl+−", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₗ₊₋")
_SUPERSCRIPTS = str.maketrans("-−0123456789()Tl", "⁻⁻⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾ᵀˡ")
_HTML_SIGNS = re.compile("[&<>'\"]")
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>|&#~$]")
# Line breaks, terminal escapes and direction overrides have no place in a user's one line.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

LONGEST_WORD = 28
_LONG_WORD = re.compile(rf"\S{{{LONGEST_WORD + 1},}}")
_NUMBER = re.compile(r"(−?)([\d.,/…√]+)(?:·10([⁻⁰¹²³⁴-⁹]+))?")
_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "−0123456789")
_LETTER = re.compile(r"[^\W\d_][\u0302-\u0304]?|[\W\d_]+")
_ROOT = re.compile(r"√(\d+)")
_MATHML_ACCENTS = {"\u0302": "ˆ", "\u0303": "˜", "\u0304": "¯"}
_TYPST_ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "macron"}
_TYPST_ROOT = " #box(move(dy: -0.75em)[√]) "  # the font's own hangs below the line
_TYPST_SIGNS = {"½": 'frac("1","2")', " ": "#h(.3em);", "u": '"u"'}


def raised(exponent: object) -> str:
    return str(exponent).translate(_SUPERSCRIPTS)


def _is_word(text: str) -> bool:
    return bool(re.search(r"[^\W\d_]{2}", text)) and not re.fullmatch("[ijkl]+|Δ.", text)


class PlainText:
    gap = ""  # stands where a long formula may be broken
    thin_space = " "

    def escape(self, text: str) -> str:
        return text

    def users_text(self, text: str) -> str:
        return self.escape(_CONTROLS.sub(" ", text))

    def number(self, digits: str) -> str:
        return digits

    def word(self, text: str) -> str:
        return self.users_text(text)

    def symbol(self, letter: str, subscript: str, superscript: str) -> str:
        small = subscript.replace(",", "").translate(_SUBSCRIPTS)
        if any(map(str.__eq__, small, subscript.replace(",", ""))):
            small = self._long_subscript(self.users_text(subscript))
        elif "," in subscript:
            small = subscript.translate(_SUBSCRIPTS)
        return self.users_text(letter) + small + raised(superscript)

    def _long_subscript(self, subscript: str) -> str:
        return f"_{subscript}"

    def infix(self, sign: str) -> str:
        return sign if sign in "·/" else f" {sign} "

    def prefix(self, sign: str) -> str:
        return self.escape(sign)

    def separator(self, sign: str) -> str:
        return f"{sign} "

    def fenced(self, inside: str, left: str = "(", right: str = ")") -> str:
        return self.prefix(left) + inside + self.prefix(right)

    def call(self, name: str, argument: str) -> str:
        return ("√" if name == "sqrt" else name) + self.fenced(argument)

    def stacked(self, dividend: str, divisor: str) -> str | None:
        """A fraction with a bar, if it can be set so."""
        return None

    def power(self, base: str, exponent: str) -> str:
        if re.fullmatch(r"−?\d+", exponent):
            return base + raised(exponent)
        return f"{base}^{exponent if exponent.isalpha() else self.fenced(exponent)}"

    def operator(self, name: str) -> str:
        """A function's name, or a sign such as ∑."""
        return name

    def subscripted(self, base: str, below: str) -> str:
        tight = below.replace(" ", "")
        if re.fullmatch("[0-9ijkl+−,]+", tight):
            return base + tight.translate(_SUBSCRIPTS)
        return base + self._long_subscript(tight if tight.isalpha() else self._grouped(below))

    def _grouped(self, subscript: str) -> str:
        return self.fenced(subscript)

    def joining_word(self, word: str) -> str:
        """A word within a formula, such as "and"."""
        return f" {self.word(word)} "

    def line(self, pieces: Sequence[str]) -> str:
        """A whole formula. It may be broken between its pieces."""
        return "".join(pieces).replace("  ", " ").strip()


class Markdown(PlainText):
    """Unicode mathematics: it reads the same on GitHub, in an editor and in an LMS."""

    def escape(self, text: str) -> str:
        return _MARKDOWN_SIGNS.sub(r"\\\g<0>", text)

    def _long_subscript(self, subscript: str) -> str:
        return f"<sub>{subscript}</sub>"

    def _grouped(self, subscript: str) -> str:
        return subscript


class MathML(PlainText):
    """Browsers do not wrap inside a math element, so no element may enclose a gap."""

    gap = "</math><wbr><math>"
    thin_space = '<mspace width=".15em"></mspace>'

    def escape(self, text: str) -> str:
        return str(escape(text)) if _HTML_SIGNS.search(text) else text

    def number(self, digits: str) -> str:
        if "√" not in digits or not _NUMBER.fullmatch(digits):
            return f"<mn>{digits}</mn>"
        parts = _ROOT.sub(r"</mn><msqrt><mn>\1</mn></msqrt><mn>", f"<mn>{digits}</mn>")
        return f"<mrow>{parts.replace('<mn></mn>', '')}</mrow>"

    def word(self, text: str) -> str:
        return f"<mtext>{self.users_text(text)}</mtext>"

    def symbol(self, letter: str, subscript: str, superscript: str) -> str:
        base = self._letters(letter)
        tag = "m" + "sub" * bool(subscript) + "sup" * bool(superscript)
        scripts = "".join(self._letters(script) for script in (subscript, superscript) if script)
        return f"<{tag}>{base}{scripts}</{tag}>" if scripts else base

    def _letters(self, text: str) -> str:
        """A letter is slanted, and a word is not."""
        parts = unicodedata.normalize("NFD", text)
        if len(parts) == 2 and (accent := _MATHML_ACCENTS.get(parts[1])):
            mark = f'<mo stretchy="false">{accent}</mo>'
            return f'<mover accent="true">{self._letters(parts[0])}{mark}</mover>'
        if _is_word(text) or text == "Δ" or not any(map(str.isalpha, text)):
            return self.word(text)
        if len(text) == 1:
            return f"<mi>{self.users_text(text)}</mi>"
        return f"<mrow>{''.join(map(self._letters, re.findall(_LETTER, text)))}</mrow>"

    @staticmethod
    @lru_cache(maxsize=64)
    def infix(sign: str) -> str:
        if sign in "·/":
            return f'<mo lspace=".1em" rspace=".1em" stretchy="false">{sign}</mo>'
        return f'<mo form="infix" stretchy="false">{escape(sign)}</mo>'

    def prefix(self, sign: str) -> str:
        return f'<mo lspace="0" rspace="0" stretchy="false">{sign}</mo>'

    def separator(self, sign: str) -> str:
        return f'<mo lspace="0" rspace=".25em">{sign}</mo>'

    def call(self, name: str, argument: str) -> str:
        if name == "sqrt" and self.gap not in argument:
            return f"<msqrt>{argument}</msqrt>"
        function = self.prefix("√") if name == "sqrt" else f'<mi mathvariant="normal">{name}</mi>'
        return function + self.fenced(argument)

    def stacked(self, dividend: str, divisor: str) -> str | None:
        if self.gap in dividend or self.gap in divisor:
            return None
        return f'<mfrac displaystyle="true"><mrow>{dividend}</mrow><mrow>{divisor}</mrow></mfrac>'

    def power(self, base: str, exponent: str) -> str:
        before, gap, last = base.rpartition(self.gap)
        raised = exponent if exponent.count("<") == 2 else f"<mrow>{exponent}</mrow>"
        return f"{before}{gap}<msup><mrow>{last}</mrow>{raised}</msup>"

    def operator(self, name: str) -> str:
        return f'<mi mathvariant="normal">{name}</mi>'

    def subscripted(self, base: str, below: str) -> str:
        before, gap, last = base.rpartition(self.gap)
        return f"{before}{gap}<msub><mrow>{last}</mrow><mrow>{below}</mrow></msub>"

    def joining_word(self, word: str) -> str:
        return f'{self.gap}<mo lspace=".4em" rspace=".4em">{self.users_text(word)}</mo>'

    def line(self, pieces: Sequence[str]) -> str:
        return f"<math>{self.gap.join(pieces)}</math>"


def typst_string(text: str) -> str:
    """Text as a string of typst's, with places to break a word that is longer than a line."""
    text = _LONG_WORD.sub(
        lambda word: re.sub(".{7}", "\\g<0>\u200b", word[0]), _CONTROLS.sub(" ", text)
    )
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


class Typst(PlainText):
    """Text is always in a string, and a sign behind a backslash, so neither is ever markup.

    Each part of a formula between two gaps is a box, so that a line breaks before an operator.
    """

    gap = "\x1f"  # no string holds a control character
    thin_space = "#h(.15em);"

    def escape(self, text: str) -> str:
        return f"#{typst_string(text)};" if text else ""

    def number(self, digits: str) -> str:
        if not (found := _NUMBER.fullmatch(digits)):
            return f"#[{digits}];"  # a label or a list, which the writer has set already
        sign, size, exponent = found.groups()
        markup = self.prefix(sign) + _ROOT.sub(r'"sqrt("\1")"', f'"{size}"').replace('""', "")
        if exponent:
            markup += f'\\⋅attach("10",t:"{exponent.translate(_LOWERED)}")'
        return markup

    def word(self, text: str) -> str:
        return typst_string(text)

    def symbol(self, letter: str, subscript: str, superscript: str) -> str:
        name = letter.rstrip("'′″")
        marks = letter[len(name) :].replace("'", "′")
        above = self.prefix(marks) + self._letters(superscript)
        scripts = {"b": self._letters(subscript), "t": above}
        attached = "".join(f",{side}:{script}" for side, script in scripts.items() if script)
        base = self._letters(name) or '""'
        return f"attach({base}{attached})" if attached else base

    def _letters(self, text: str) -> str:
        """A letter is slanted, and a word is not."""
        parts = unicodedata.normalize("NFD", text)
        if len(parts) == 2 and parts[1] in _TYPST_ACCENTS:
            return f"{_TYPST_ACCENTS[parts[1]]}({self._letters(parts[0])})"
        slanted = not _is_word(text) and any(each.isalpha() and each != "Δ" for each in text)
        return f"italic({self.word(text)})" if slanted else text and self.word(text)

    def infix(self, sign: str) -> str:
        if len(sign) > 1:
            return f'class("binary",{self.word(sign)})'
        return self.prefix("⋅" if sign == "·" else sign)

    def prefix(self, sign: str) -> str:
        return "".join(_TYPST_SIGNS.get(each, f"\\{each}") for each in sign)

    def separator(self, sign: str) -> str:
        return self.prefix(sign)

    def fenced(self, inside: str, left: str = "(", right: str = ")") -> str:
        if "frac(" in inside and self.gap not in inside:
            return f"lr(\\{left}{inside}\\{right})"
        if left == "|":
            return f'class("opening",\\|){inside}class("closing",\\|)'
        return f"\\{left}{inside}\\{right}"

    def call(self, name: str, argument: str) -> str:
        if name == "sqrt" and self.gap not in argument:
            return f"sqrt({argument})"
        return (_TYPST_ROOT if name == "sqrt" else self.word(name)) + self.fenced(argument)

    def stacked(self, dividend: str, divisor: str) -> str | None:
        if self.gap in dividend or self.gap in divisor:
            return None
        return f"display(frac({dividend},{divisor}))"

    def power(self, base: str, exponent: str) -> str:
        before, gap, last = base.rpartition(self.gap)
        return f"{before}{gap}attach({last},t:{exponent})"

    def operator(self, name: str) -> str:
        return self.word(name)

    def subscripted(self, base: str, below: str) -> str:
        before, gap, last = base.rpartition(self.gap)
        return f"{before}{gap}attach({last},b:{below})"

    def joining_word(self, word: str) -> str:
        return f"{self.gap}#h(.4em);{self.word(word)}#h(.4em);"

    def line(self, pieces: Sequence[str]) -> str:
        first, *rest = parts = self.gap.join(pieces).split(self.gap)
        if not rest and "\\" not in first:
            return f"${first}$"
        markup = f"#part(${first}$);"
        for before, part in pairwise(parts):
            if before.endswith(("\\,", "\\;")):
                markup += f" #part(${part}$);"
            else:  # the empty string keeps a leading operator binary
                markup += f'#sym.zws;#part($""{part}$);'
        return markup
