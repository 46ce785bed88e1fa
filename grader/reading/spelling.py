"""One spelling for the many ways to type a sign, a letter or a space."""

import re
import unicodedata
from functools import lru_cache

_SUPERSCRIPT = re.compile("[⁻⁰¹²³⁴-⁹]+")
_SIGNS = str.maketrans(
    {
        **dict.fromkeys("−–—‐‑", "-"),
        **dict.fromkeys("·∙⋅×∗•", "*"),
        **dict.fromkeys("⁄÷", "/"),
        **dict.fromkeys("′’ʹ", "'"),
        **dict(zip("авсекморхуті", "abcekmopxyti", strict=True)),  # Cyrillic look-alikes
        "≈": "=",
        "√": "sqrt",
        "∆": "δ",
        "ϵ": "ε",
        "∑": "σ",
        "$": None,
    }
)
_LATEX_WORDS = {
    **dict.fromkeys(("cdot", "times"), "·"),
    **dict.fromkeys(("to", "rightarrow", "Rightarrow", "implies"), "→"),
    **dict.fromkeys(
        ("left", "right", "text", "mathrm", "mathbf", "vec", "quad", "displaystyle"), ""
    ),
    **dict.fromkeys(("epsilon", "varepsilon"), "ε"),
    **{"Delta": "Δ", "delta": "δ", "eta": "η", "alpha": "α", "theta": "θ", "gamma": "γ"},
    **{"top": "T", "sigma": "σ", "sum": "Σ", "mu": "μ", "neq": "≠", "ne": "≠", "gets": "←"},
    **{"approx": "≈", "ge": "≥", "geq": "≥", "le": "≤", "leq": "≤", "leftarrow": "←", "sqrt": "√"},
}
_FRACTION = re.compile(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}")
_MATRIX = re.compile(r"\\begin\{[bp]matrix\}(.{0,2000}?)\\end\{[bp]matrix\}")
_ENTRY_END = re.compile(r"\s?(?:\\\\|&)\s?")
_GROUP = re.compile(r"([\^√]?)(_?)\{([^{}]*)\}")


def tidy(text: str) -> str:
    text = _SUPERSCRIPT.sub(lambda match: "^" + match[0], text)
    text = unicodedata.normalize("NFKC", text).casefold().translate(_SIGNS)
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    return " ".join(visible.split())


def without_latex(text: str) -> str:
    if "\\" not in text and "$" not in text and "_{" not in text and "^{" not in text:
        return text
    text = re.sub(r"\\hat\s*\{?y\}?", "ŷ", text).replace("{,}", ",")
    text = _MATRIX.sub(lambda found: f"[{_ENTRY_END.sub('; ', found[1].strip())}]", text)
    text = _FRACTION.sub(r"(\1)/(\2)", text)
    text = re.sub(r"\\([A-Za-z]+)", lambda word: _LATEX_WORDS.get(word[1], word[1]), text)
    text = re.sub(r"\\[,;! ()\[\]\\]|[$&]", " ", text)
    return _GROUP.sub(lambda group: _ungrouped(*group.groups()), text)


def _ungrouped(sign: str, _: str, inside: str) -> str:
    is_bracketed = inside[:1] in "([" and not {*"()[]"} & {*inside[1:-1]} and inside[-1:] in ")]"
    return f"{sign}({inside})" if sign and not is_bracketed else sign + inside


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """A name, whatever its letter case, spaces, scripts and look-alike letters."""
    text = tidy(without_latex(name[:120])).replace(";", ",")
    return re.sub(r"[\s_^]", "", re.sub(r"y\^(?![\w(])|\^y", "ŷ", text)).rstrip(":?.")
