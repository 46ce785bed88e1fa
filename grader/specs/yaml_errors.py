"""Says what to mend in a file that is not valid YAML. The parser only says where it stopped."""

import re
from collections.abc import Sequence

import yaml

from grader.errors import Message, quoted

_TIGHT_COLON = re.compile(r"[ -]*(\w+):([^\s:].*)")
_KEY = re.compile(r"( *(?:- +)*)[\w\"'.]+ *:(?: +(\S.*))? *")
_STRAY_SPACE = Message("this line begins with a stray space; remove it")


def explained(error: yaml.MarkedYAMLError, text: str) -> tuple[int, Message]:
    """The line to blame, counted from 1, and the cause with its remedy."""
    problem, context = error.problem or "", error.context or ""
    # An unclosed bracket or quote, or a key without its colon, is noticed only further on.
    is_noticed_late = re.search("flow|quoted|simple key", context)
    mark = error.context_mark if is_noticed_late else error.problem_mark
    number = mark.line + 1 if mark else 1
    lines = dict(enumerate(text.splitlines()[:number], 1))
    if re.match(r" *\t", lines.get(number, "")):
        return number, Message("this line is indented with a tab; use spaces")
    if "flow" in context:
        return number, Message(
            "this is not valid YAML; close the bracket that opens here, put commas between its "
            "entries, and put quotes around text that has a colon or a bracket"
        )
    if "quoted" in context and re.search("escape|hex", problem):
        return number, Message(
            "a backslash has a special meaning in double quotes; use single quotes"
        )
    if "quoted" in context:
        return number, Message("this is not valid YAML; close the quotation mark that opens here")
    written = {at: line for at, line in lines.items() if line.strip() and line.lstrip()[0] != "#"}
    found = _slip_in(written, number, problem) if number in written else None
    return found or (
        number,
        Message(
            "this is not valid YAML; check the brackets, quotes and indentation, and put quotes "
            "around text that has a colon or begins with a sign"
        ),
    )


def _slip_in(lines: dict[int, str], number: int, problem: str) -> tuple[int, Message] | None:
    """`lines` end with the one that the parser names. A first key may have passed for text."""
    for at in reversed(list(lines)[-2:] if "mapping values" in problem else [number]):
        if tight := _TIGHT_COLON.fullmatch(lines[at]):
            mended = quoted(f"{tight[1]}: {tight[2]}")
            return at, Message("put a space after the colon, as in {text}", text=mended)
    if "expected ':'" in problem:
        return number, Message("this line has no key; write it as key: value, or indent it")
    *above, line = lines.values()
    first = min(lines)
    if _indent(lines[first]) > _indent(line) == 0:
        return first, _STRAY_SPACE
    if above and (misplaced := _misplaced(line, above)):
        return number, misplaced
    if "mapping values" in problem:
        return number, Message("this text has a colon in it; put the text in quotes")
    return None


def _misplaced(line: str, above: Sequence[str]) -> Message | None:
    """A key starts in the column of an open level, or further right below a key without a value."""
    levels: set[int] = set()
    for earlier in above:
        key, start = _KEY.fullmatch(earlier), _indent(earlier)
        levels = {level for level in levels if level < start} | {start, len(key[1]) if key else 0}
    last = _KEY.fullmatch(above[-1])
    opens_a_level = last and not last[2] and _indent(line) > max(levels)
    if _indent(line) in levels or opens_a_level:
        return None
    if levels == {0}:
        return _STRAY_SPACE
    return Message(
        "this line is not indented like those above it; "
        "begin all keys or items of one level in the same column"
    )


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
