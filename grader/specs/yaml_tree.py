"""YAML as text, lists and mappings that remember their lines.

PyYAML's own loaders read 010 as 8, no as false and 0.1 as a float, take the last of two equal
keys, and expand aliases without bound. So the tree is built here, from the parser's events.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import yaml

from grader.errors import Grouped, InputError, Message, Problem, quoted
from grader.specs.files import MAX_BYTES, not_text, too_large
from grader.specs.yaml_errors import explained

MAX_DEPTH = 20
TOO_DEEP = Message(
    "the nesting is deeper than the limit of {most}; check the brackets", most=MAX_DEPTH
)
# Text pasted from a page or a word processor has no-break spaces where YAML needs plain ones.
_PASTED_SPACE = re.compile(r"(?m)(?:^|(?<=[:,\-\[{]))[ \xa0]+")
_WHOLE = re.compile(r"[+\-−–]?\d+")
_DIGITS = re.compile(r"\d+(?![\d.,/])")
_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


@dataclass(slots=True)
class Node:
    """Text, a list of nodes, or a mapping as its keys and values in turn."""

    line: int
    text: str | None = None
    children: list["Node"] = field(default_factory=list)
    is_mapping: bool = False
    # Where unquoted text starts and ends, to tell "0,5" from "0, 5".
    start: int = -1
    end: int = -1
    is_block: bool = False  # text after |, which keeps the file's lines

    def pairs(self) -> Iterator[tuple["Node", "Node"]]:
        return zip(self.children[::2], self.children[1::2], strict=True)


def parse(text: str, source: str, max_values: int, max_bytes: int = MAX_BYTES) -> Node:
    if len(text) > max_bytes:
        raise InputError(too_large(source, max_bytes))
    top, text = Node(1), _PASTED_SPACE.sub(lambda run: " " * len(run[0]), text)
    try:
        _build(top, text, source, max_values)
    except yaml.YAMLError as error:
        raise InputError(_syntax_problem(error, text, source)) from error
    documents = [node for node in top.children if node.text != ""]
    if not documents:
        raise InputError(
            Problem(source, 1, Message("the file is empty; write its keys and save it again"))
        )
    if len(documents) > 1:
        second = Message("a second YAML document starts here; put each in a file of its own")
        raise InputError(Problem(source, documents[1].line, second))
    return documents[0]


def _build(top: Node, text: str, source: str, max_values: int) -> None:
    open_nodes = [top]
    events: Iterator[Any] = yaml.parse(text, Loader=_Loader)
    for count, event in enumerate(events):
        line, start, end = event.start_mark.line + 1, event.start_mark.index, event.end_mark.index
        refusal = None
        if isinstance(event, yaml.ScalarEvent):
            node = Node(line, event.value, is_block=event.style == "|")
            if not event.style:
                node.start, node.end = start, end
            open_nodes[-1].children.append(node)
        elif isinstance(event, yaml.CollectionStartEvent):
            node = Node(line, is_mapping=isinstance(event, yaml.MappingStartEvent))
            open_nodes[-1].children.append(node)
            open_nodes.append(node)
        elif isinstance(event, yaml.CollectionEndEvent):
            _rejoin_decimal_commas(open_nodes.pop())
        elif isinstance(event, yaml.AliasEvent):
            refusal = Message(
                "the alias {text} is not allowed; write the value out",
                text=quoted(f"*{event.anchor}"),
            )
        if len(open_nodes) > MAX_DEPTH + 1:
            refusal = TOO_DEEP
        elif count > max_values:
            refusal = Message(
                "the file has more values than the limit of {most}; trim it",
                most=Grouped(max_values),
            )
        if refusal:
            raise InputError(Problem(source, line, refusal))


def _rejoin_decimal_commas(node: Node) -> None:
    """YAML splits `{a: 0,5}` and `[0,5, 1]` at the decimal comma. Put each number together again.

    A list with no space after any comma, such as `[1,1]`, is taken as it stands.
    """
    children = node.children
    tight = [0 <= left.end == right.start - 1 for left, right in pairwise(children)]
    if not any(tight) or (all(tight) and not node.is_mapping):
        return
    kept: list[Node] = []
    index = 0
    while index < len(children):
        child = children[index]
        kept.append(child)
        index += 1
        if index < len(children) and tight[index - 1] and _splits_number(node, index):
            child.text = f"{child.text},{children[index].text}"
            index += 2 if node.is_mapping else 1
    node.children = kept


def _splits_number(node: Node, index: int) -> bool:
    left, right = node.children[index - 1 : index + 1]
    if node.is_mapping:
        # The digits after the comma have become a key without a value.
        is_bare_key = index % 2 == 0 and node.children[index + 1].text == ""
        return is_bare_key and bool(left.text and _DIGITS.match(right.text or ""))
    return bool(_WHOLE.fullmatch(left.text or "") and _DIGITS.match(right.text or ""))


def _syntax_problem(error: yaml.YAMLError, text: str, source: str) -> Problem:
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        return not_text(source)
    if "nesting" in (error.problem or ""):
        return Problem(source, (error.context_mark or error.problem_mark).line + 1, TOO_DEEP)
    return Problem(source, *explained(error, text))
