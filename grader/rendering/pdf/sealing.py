"""Keeps an author's templates from loading packages, which typst would download.

Typst has no switch for that, and a template can compute a package's name. But a package is loaded
only by the keywords `import` and `include`, in the source or in a text that `eval` or
`bibliography` runs. So the keywords are broken, and the two functions are hidden.
"""

import re

CAUSE = "a template cannot use import, include, eval or bibliography; copy in what it needs"

_JOINER = "\u2060"  # invisible in text, and an error in code
_KEYWORD = re.compile(r"(?<![A-Za-z_])i(?=(?:mport|nclude)(?![A-Za-z0-9_-]))")
_LIBRARY = f"""#import std: *
#let eval(..arguments) = panic("{CAUSE}")
#let bibliography = eval"""
# It is on the first line, so that errors keep their line numbers. `std` would have both again.
_PREAMBLE = '#import "library.typ" as std: eval, bibliography;'


def sealed(sources: dict[str, str]) -> dict[str, str]:
    """The sources by their file names, with the library that they then need."""
    own = {name: _PREAMBLE + source for name, source in sources.items()}
    return {**own, "library.typ": _LIBRARY}


def without_keywords(source: str) -> str:
    """The words still print as they did."""
    return _KEYWORD.sub(f"i{_JOINER}", source)


def explained(message: str, diagnostic: str) -> str:
    """The cause of typst's error, whose diagnostic quotes the line."""
    if CAUSE in message:
        return CAUSE
    return f"{message} ({CAUSE})" if _JOINER in diagnostic else message
