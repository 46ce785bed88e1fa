"""One spelling for the many ways to type a sign, a letter or a space."""

import re
import unicodedata
from functools import lru_cache

_SUPERSCRIPT = re.compile("[⁻⁰¹²³⁴-⁹]+")
_SIGNS = str.maketrans(
    {
        **dict.fromkeys("−–—‐‑", "-"),
        **dict.fromkeys("·∙⋅×", "*"),
        **dict.fromkeys("⁄÷", "/"),
        **dict(zip("авсекморхуті", "abcekmopxyti", strict=True)),  # Cyrillic look-alikes
        "≈": "=",
        "√": "sqrt",
        "$": None,
    }
)


def tidy(text: str) -> str:
    text = _SUPERSCRIPT.sub(lambda match: "^" + match[0], text)
    text = unicodedata.normalize("NFKC", text).casefold().translate(_SIGNS)
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    return " ".join(visible.split())


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """A name, whatever its letter case, spaces, subscripts and look-alike letters."""
    return re.sub(r"[\s_]", "", tidy(name[:80]))
