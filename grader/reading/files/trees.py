"""A YAML or JSON file, as a tree of texts."""

import json
import re
from collections.abc import Iterator
from typing import Any

from grader.errors import InputError, Problem
from grader.reading.files import limits
from grader.specs.yaml_tree import MAX_DEPTH, TOO_DEEP, Node, parse

MAX_VALUES = 60_000
# "-", "- 4" and ",5" are values to a student, but punctuation to YAML.
_NEEDS_QUOTES = re.compile(r"(?m)^( *[\w.]+: +)(-|- [\d.,/]+|,\d+)(?= *\r?$)")


class Keyed(str):
    """The text of a file with answers by id, and its `tree`. Raises InputError.

    `effort` is its share of the limits on reading.
    """

    tree: Node
    source: str
    effort: float = 0

    def __new__(cls, text: str, source: str) -> "Keyed":
        made = super().__new__(cls, text)
        made.tree = (_json if source.lower().endswith(".json") else _yaml)(text, source)
        made.source = source
        return made

    def __reduce__(self) -> tuple[object, ...]:
        """Another process parses the text again, which is quicker than to pickle the tree."""
        return Keyed, (str(self), self.source), {"effort": self.effort}


def values_in(node: Node) -> Iterator[str]:
    """All its texts but the keys."""
    if node.text is not None:
        yield node.text
    for child in node.children[1::2] if node.is_mapping else node.children:
        yield from values_in(child)


def _yaml(text: str, source: str) -> Node:
    return parse(_NEEDS_QUOTES.sub(r'\1"\2"', text), source, MAX_VALUES)


def _json(text: str, source: str) -> Node:
    limits.within(sum(map(text.count, ",[{")), MAX_VALUES, "values")
    try:
        # As text and as pairs, so that no digit and no repeated id is lost.
        data = json.loads(text, object_pairs_hook=tuple, parse_float=str, parse_int=str)
        return _as_node(data, depth=0)
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON ({error.msg.lower()}); check its brackets and quotes"
        raise InputError(Problem(source, error.lineno, cause)) from error
    except RecursionError as error:
        raise InputError(Problem(source, 1, TOO_DEEP)) from error


def _as_node(data: Any, depth: int) -> Node:
    """JSON keeps no lines, so each node has the line 0."""
    if depth > MAX_DEPTH:
        raise RecursionError
    if not isinstance(data, list | tuple):
        return Node(0, "" if data is None else str(data))
    is_mapping = isinstance(data, tuple)
    parts = [part for pair in data for part in pair] if is_mapping else data
    return Node(0, children=[_as_node(part, depth + 1) for part in parts], is_mapping=is_mapping)
