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
    **dict.fromkeys(("left", "right", "text", "mathrm", "mathbf", "quad", "displaystyle"), ""),
    **dict.fromkeys(("epsilon", "varepsilon"), "ε"),
    **{"Delta": "Δ", "delta": "δ", "eta": "η", "alpha": "α", "theta": "θ", "gamma": "γ"},
    **{"approx": "≈", "ge": "≥", "geq": "≥", "le": "≤", "leq": "≤", "leftarrow": "←", "sqrt": "√"},
}
_FRACTION = re.compile(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}")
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
    text = _FRACTION.sub(r"(\1)/(\2)", text)
    text = re.sub(r"\\([A-Za-z]+)", lambda word: _LATEX_WORDS.get(word[1], word[1]), text)
    text = re.sub(r"\\[,;! ()\[\]\\]|[$&]", " ", text)
    return _GROUP.sub(lambda group: f"{group[1]}({group[3]})" if group[1] else group[3], text)


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """A name, whatever its letter case, spaces, scripts and look-alike letters."""
    text = tidy(without_latex(name[:120])).replace(";", ",")
    return re.sub(r"[\s_^]", "", re.sub(r"y\^(?![\w(])|\^y", "ŷ", text)).rstrip(":?.")
