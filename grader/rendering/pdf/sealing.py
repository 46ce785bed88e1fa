"""Keeps an author's templates from loading packages, which typst would download.

Typst has no switch for that, and a template can compute a package's name. But a package is loaded
only by the keywords `import` and `include`, in the source or in a text that `eval` or
`bibliography` runs. So the keywords are broken, unless they cannot name a package, and the two
functions are replaced.
"""

import re

NO_PACKAGES = (
    "a template cannot use import or include for a package or a file; copy in what it needs"
)
NO_HIDDEN_CODE = (
    "a template cannot use bibliography, or give eval a text with import, include, eval, "
    "bibliography or std in it, since these could download a package"
)

_JOINER = "\u2060"  # invisible in text, and an error in code
_WORDS = re.compile(
    r"""
    # An import from a value, as in `#import calc: pow`. Without the # it may be prose, so there
    # only typst's own modules count.
    (?: (?<=\#)(?<!\\\#) | \b(?=import\ +(?:std\.)?(?:calc|emoji|math|sym|sys)\ *:) )
        import\ +(?P<value>[A-Za-z_][\w.-]*)(?: (?=\ *:|\ +as\ ) | (?P<bare>)(?=\ *(?:;|$)) )
    | (?P<harmless>
        import\ +"page\.typ"(?=\ *:|\ +as\ )
        | (?<![\w.%-])(?:[A-Za-z]\w*-)+(?:import|include)  # the end of a longer name
    )
    | (?<![A-Za-z_])i(?=(?:mport|nclude)(?![A-Za-z0-9_-]))
    """,
    re.VERBOSE | re.MULTILINE,
)
_LIBRARY = f"""#import std: *
#let importable(value) = {{
  if type(value) in (module, function, type) {{ value }} else {{ panic("{NO_PACKAGES}") }}
}}
#let bibliography(..arguments) = panic("{NO_HIDDEN_CODE}")
#let eval(source, ..options) = {{
  let words = regex("(^|[^A-Za-z])(import|include|eval|bibliography|std)($|[^A-Za-z])")
  if words in str.replace(source, "{_JOINER}", "") {{ panic("{NO_HIDDEN_CODE}") }}
  std.eval(source, ..options)
}}"""
# It is on the first line, so that errors keep their line numbers. `std` would have both again.
_PREAMBLE = '#import "library.typ" as std: eval, bibliography;'


def sealed(sources: dict[str, str]) -> dict[str, str]:
    """The sources by their file names, with the library that they then need."""
    own = {name: _PREAMBLE + source for name, source in sources.items()}
    return {**own, "library.typ": _LIBRARY}


def without_keywords(source: str) -> str:
    """The words still print as they did."""
    return _WORDS.sub(_made_safe, source)


def _made_safe(found: re.Match[str]) -> str:
    if not (value := found["value"]):
        return found["harmless"] or f"i{_JOINER}"
    # The check is imported on the spot, so that a template cannot put its own in its place.
    checked = f'import {{import "library.typ": importable; importable({value})}}'
    return checked if found["bare"] is None else f"{checked} as {value.rpartition('.')[2]}"


def explained(message: str, diagnostic: str) -> str:
    """The cause of typst's error, whose diagnostic quotes the line."""
    if refusal := next((each for each in (NO_PACKAGES, NO_HIDDEN_CODE) if each in message), None):
        return refusal
    is_in_code = f"#i{_JOINER}" in diagnostic or (
        _JOINER in diagnostic and re.search(rf"variable: i\b|{_JOINER}|u\{{2060", message)
    )
    return NO_PACKAGES if is_in_code else message
