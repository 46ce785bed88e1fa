"""A formula in LaTeX as a MathML tree that has only known elements and attributes.

math-core parses it, and has no command that reads a file. Every format is written from this tree.
"""

import re
from functools import cache, lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, ParseError, fromstring

from grader.errors import Grouped, Message
from grader.specs.texts import TextError

if TYPE_CHECKING:
    from math_core import LatexToMathML

MAX_FORMULA_LENGTH = 2_000
MAX_NESTING = 20
MAX_ELEMENTS = 3_000
MAX_WIDTH = 10  # of a space, in em
NO_FENCE = "\u2063"

_MACROS = {
    "mbox": r"\text{#1}",
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    **dict.fromkeys(("dots", "ldots"), "…"),
    **{name: rf"\operatorname{{{name}}}" for name in ("sgn", "sign", "tr", "diag", "softmax")},
}
# What lecturers write, and what math-core sets in the same way.
_REWRITTEN = (
    (r"\\(?:begin|end)\{(?:equation|displaymath)\*?\}|\\label\{[^{}]*\}", ""),
    (r"(\\begin|\\end)\{(?:align|split)\*?\}", r"\1{aligned}"),
    (r"(\\begin|\\end)\{(?:gather|multline)\*?\}", r"\1{gathered}"),
    (r"(\\begin|\\end)\{smallmatrix\}", r"\1{matrix}"),
    (r"\\\\\[[-0-9. ]+(?:pt|mm|cm|em|ex)\]", r"\\\\"),
    (r"\\\\\s*(?=\\end\b|$)", ""),
    (r"(?<!\\)%", r"\\%"),  # as a comment, it would silently drop the rest of the line
)
_TEXT_WITH_FORMULAS = re.compile(r"\\(?:text|mbox)\{([^{}$]*)(?<!\\)\$([^$]*)\$")
_DEFINITION = re.compile(r"\\(?:[gex]?def|let|futurelet|[a-z]*command|Declare\w*)(?![A-Za-z])")
# In double quotes YAML reads \beta, \frac, \theta and \nabla as control characters.
_EATEN_BACKSLASH = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029]|\t(?:heta|ext|imes|op|ilde|an|au|o\b)|\n(?:abla|eq\b)"
)
_TOKENS = ("mi", "mn", "mo", "mtext")
_ROWS = ("math", "mrow", "msqrt", "mphantom", "mtable", "mtr", "mtd")
_ARGUMENTS = {
    "mspace": 0,
    **dict.fromkeys(("mfrac", "mroot", "msub", "msup", "munder", "mover"), 2),
    **dict.fromkeys(("msubsup", "munderover"), 3),
}
_TRUTH, _LENGTH = "true|false", r"0|-?[0-9]{1,2}(\.[0-9]+)?em"
_ATTRIBUTES = {
    **dict.fromkeys(("accent", "accentunder", "displaystyle", "stretchy", "symmetric"), _TRUTH),
    **dict.fromkeys(("largeop", "movablelimits"), _TRUTH),
    **dict.fromkeys(("lspace", "rspace", "minsize", "maxsize", "width"), _LENGTH),
    "display": "block",
    "form": "prefix|infix|postfix",
    "linethickness": "0",
    "mathvariant": "normal",
    "scriptlevel": "[012]",
}
# The service allows no style attribute, so each style that matters becomes a class.
_CLASSES = {
    "text-align: left": "left",
    "text-align: right": "right",
    "padding-left: 0": "joined-left",
    "padding-right: 0": "joined-right",
    "padding-left:1em": "apart",
    **{f"border-{side}": f"rule-{side}" for side in ("left", "right", "top", "bottom")},
}
_EMS_IN = {"em": 1, "ex": 0.45, "pt": 0.1, "mm": 0.285, "cm": 2.85, "in": 7.2, "rem": 1}


@lru_cache(maxsize=1024)
def parsed(latex: str, *, display: bool) -> Element:
    """The `math` element, which callers must not change. Raises TextError."""
    from math_core import LatexError

    try:
        mathml = _converter().convert_with_local_state(in_usual_form(latex), displaystyle=display)
        root = fromstring(mathml)
    except LatexError as error:
        raise TextError(_explained(str(error))) from error
    except ParseError as error:
        raise TextError(Message("it has a character that cannot be printed; remove it")) from error
    if mathml.count("</") > MAX_ELEMENTS:
        raise TextError(Message("it is too long; split it into several formulas"))
    _clean(root, 0)
    return root


def check_source(latex: str) -> None:
    """The limits on what the author wrote, before any given is put in. Raises TextError."""
    if _EATEN_BACKSLASH.search(latex):
        raise TextError(
            Message("double quotes have removed a backslash; put the text in single quotes")
        )
    if len(latex) > MAX_FORMULA_LENGTH:
        raise TextError(
            Message(
                "it has more than {most} characters; split it", most=Grouped(MAX_FORMULA_LENGTH)
            )
        )
    if _DEFINITION.search(latex):
        raise TextError(Message("a formula cannot define a command; write out what it stands for"))
    signs = re.findall(r"\\(?:left|right)(?![a-z])|\\.|[{}]", latex)
    steps = ((sign in ("{", r"\left")) - (sign in ("}", r"\right")) for sign in signs)
    # The parser's own stack must be safe too, also from \sqrt\sqrt… without braces.
    if max(accumulate(steps), default=0) > MAX_NESTING or re.search(
        rf"(?:\\(?:sqrt|[dt]?frac|hat|bar|vec|not|math[a-z]+)\s*){{{MAX_NESTING}}}", latex
    ):
        raise _too_deep()


def is_command(name: str) -> bool:
    """Whether a formula could have it."""
    from math_core import LatexError

    try:
        _converter().convert_with_local_state(name, displaystyle=False)
    except LatexError as error:
        return "Unknown command" not in str(error)
    return True


def length_of(element: Element, attribute: str) -> float:
    """In em."""
    return float(element.get(attribute, "0").removesuffix("em"))


def is_fenced(row: Element) -> bool:
    """Whether it is between brackets that grow, as with \\left and \\right."""
    ends = (row[0], row[-1]) if row.tag == "mrow" and len(row) > 1 else ()
    return bool(ends) and all(
        end.tag == "mo"
        and (end.text or "") in f"()[]{{}}|‖⟨⟩⌊⌋⌈⌉{NO_FENCE}"
        and end.get("stretchy") != "false"
        and "minsize" not in end.attrib
        for end in ends
    )


@cache
def _converter() -> "LatexToMathML":
    from math_core import LatexToMathML

    return LatexToMathML(macros=_MACROS, fancy_error=False, allow_unreliable_rendering=True)


def in_usual_form(latex: str) -> str:
    """The same formula, in the LaTeX that math-core and Markdown viewers all read alike."""
    for pattern, replacement in _REWRITTEN:
        latex = re.sub(pattern, replacement, latex)
    count = 1
    while count:
        latex, count = _TEXT_WITH_FORMULAS.subn(r"\\text{\1}\2\\text{", latex)
    depth = 0
    for sign in re.findall(r"\\(?:begin|end)\b|\\.|[{}]", latex):
        depth += (sign in ("{", r"\begin")) - (sign in ("}", r"\end"))
        if sign == r"\\" and not depth:  # math-core would drop it, and join the lines
            lines = "aligned" if "&" in latex and r"\begin" not in latex else "gathered"
            return rf"\begin{{{lines}}}{latex}\end{{{lines}}}"
    return latex


def _explained(message: str) -> str:
    """math-core's message in plain words, with a remedy."""
    named = re.search(r'"(.{1,40}?)"(?=[.,]|$)', message)
    name = named[1] if named else ""
    if "Unknown command" in message:
        return Message(
            "the command {name} is not known; check its spelling, or use \\operatorname{…}",
            name=name,
        )
    if "Unknown environment" in message:
        return Message(
            "there is no environment {name}; use aligned, cases, array, pmatrix or bmatrix",
            name=name,
        )
    if "Expected closing token" in message:
        return Message("a closing {name} is missing; add it", name=name)
    if "Expected argument" in message:
        return Message("a command, ^ or _ lacks its argument; add it in braces, as in x^{2}")
    if "Duplicate sub" in message:
        return Message("it has two subscripts or superscripts in a row; group them, as in x_{ij}")
    return Message(
        "this is not valid LaTeX ({value}); correct it",
        value=message.partition(": ")[2].rstrip(".")[:120],
    )


def _too_deep() -> TextError:
    return TextError(
        Message("it is nested more than {most} levels deep; split it", most=MAX_NESTING)
    )


def _clean(element: Element, depth: int) -> None:
    if depth > 3 * MAX_NESTING:
        raise _too_deep()
    style = element.get("style", "")
    classes = [name for sign, name in _CLASSES.items() if sign in style and element.tag == "mtd"]
    if element.tag == "mpadded":
        element.tag = "mrow"
    is_box = element.tag == "menclose" and element.get("notation") == "box"
    if element.tag in _TOKENS:
        classes += [{"b": "bold", "i": "italic"}.get(each.tag, "") for each in element]
        element.text = "".join(element.itertext()).replace("\ufe00", "").replace("\ufe01", "")
        del element[:]
    elif not is_box and element.tag not in _ROWS and _ARGUMENTS.get(element.tag) != len(element):
        raise TextError(
            Message("it has a sign that cannot be set in every format; write it another way")
        )
    if is_box:
        element.tag, classes = "mrow", ["boxed"]
    if element.tag == "mspace" and (
        size := re.match(r"([0-9.]+)([a-z]+)", element.get("width", ""))
    ):
        element.set("width", f"{min(MAX_WIDTH, float(size[1]) * _EMS_IN.get(size[2], 0)):.3f}em")
    element.attrib = {
        name: value
        for name, value in element.items()
        if name in _ATTRIBUTES and re.fullmatch(_ATTRIBUTES[name], value)
    }
    if colour := re.match("color:(#[0-9A-Fa-f]{6});", style):
        element.set("mathcolor", colour[1])
    if any(classes):
        element.set("class", " ".join(filter(None, classes)))
    for child in element:
        _clean(child, depth + 1)
    _join_decimal_commas(element)


def _join_decimal_commas(row: Element) -> None:
    """0{,}5 is one number."""
    for index in range(len(row) - 2, 0, -1) if row.tag in ("math", "mrow", "mtd", "msqrt") else ():
        if len(near := row[index - 1 : index + 2]) < 3:
            continue
        before, comma, after = near
        is_tight = comma.text == "," and comma.get("rspace") == "0"
        if is_tight and before.tag == after.tag == "mn":
            before.text = f"{before.text},{after.text}"
            del row[index : index + 2]
