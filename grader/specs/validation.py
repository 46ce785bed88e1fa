"""Checks a YAML tree against a model's spec, and words each error for the author."""

import re
from collections.abc import Iterator, Mapping, Sequence
from copy import copy, deepcopy
from functools import reduce
from itertools import islice
from operator import getitem
from pathlib import PurePath
from typing import Any, TypeVar, cast, get_args

from pydantic import BaseModel, ValidationError

from grader.engine.expressions import KeyPath
from grader.errors import Message, Problem, joined, not_known, quoted
from grader.models.fields import LENIENT
from grader.models.spec import Spec
from grader.specs.exam_keys import ExamSpec
from grader.specs.unknown_keys import remedy_for
from grader.specs.yaml_tree import Node

Path = Sequence[str | int]

Checked = TypeVar("Checked", bound="Spec | ExamSpec")

MAX_PROBLEMS = 100
_A_LIST = Message("write a list in square brackets, as in [1, 2]")
_A_MAPPING = Message("write keys with values, as in {key: value}")
_BY_THE_MANUAL = Message("see the manual for what this key takes")
_REMEDIES = {
    "list_type": _A_LIST,
    "dict_type": _A_MAPPING,
    "model_type": _A_MAPPING,
    "string_type": Message("write plain text, in quotes if it has a colon or a bracket"),
    "bool_parsing": Message("write true or false"),
    "bool_type": Message("write true or false"),
}


class Document:
    """A spec file's values, the line of each, and the problems found so far.

    Text that came from no file has no `folder`, and so can name no other file.
    """

    def __init__(self, tree: Node, source: str, folder: PurePath | None = None) -> None:
        self.source = source
        self.folder = folder
        self.problems: list[Problem] = []
        self._lines: dict[tuple[str | int, ...], int] = {(): tree.line}
        self.data = self._plain(tree, ())

    @property
    def is_full(self) -> bool:
        return len(self.problems) > MAX_PROBLEMS

    def assembled(self, path: Path, origins: Mapping[KeyPath, KeyPath]) -> "Document":
        """A document of some of this one's values, whose errors keep their lines here.

        `origins` says where each of its values stands in this one. The whole stands at `path`.
        """
        inner = copy(self)
        inner.problems, inner.data, inner._lines = [], {}, {(): self._lines[tuple(path)]}
        for (*outer, key), origin in origins.items():
            mapping = reduce(lambda whole, name: whole.setdefault(name, {}), outer, inner.data)
            if not isinstance(mapping, dict):
                continue  # its own value is reported as wrong
            mapping[key] = deepcopy(self.value_at(origin))
            inner._lines |= {
                (*outer, key, *at[len(origin) :]): line
                for at, line in self._lines.items()
                if at[: len(origin)] == origin
            }
        return inner

    def value_at(self, path: Path) -> Any:
        return reduce(getitem, path, self.data)

    def report(self, path: Path, message: str, *, named: bool = True) -> None:
        known = next(
            tuple(path[:n]) for n in range(len(path), -1, -1) if tuple(path[:n]) in self._lines
        )
        if named and path:
            message = Message("{place}: {cause}", place=label(path), cause=message)
        self._add(self._lines[known], message)

    def _add(self, line: int, message: str) -> None:
        if len(self.problems) == MAX_PROBLEMS:
            message = Message(
                "there are more errors than these {most}; mend these first", most=MAX_PROBLEMS
            )
        if not self.is_full:
            self.problems.append(Problem(self.source, line, message))

    def validate(self, spec_type: type[Checked]) -> Checked:
        """The spec, with BROKEN in place of each value that was reported."""
        try:
            spec = spec_type.model_validate(self.data)
        except ValidationError as errors:
            for error in errors.errors(include_url=False)[: MAX_PROBLEMS + 1]:
                self._explain(error, spec_type)
            spec = spec_type.model_validate(self.data, context=LENIENT)
        for path, message in islice(spec.flaws(), MAX_PROBLEMS + 1):
            self.report(path, message)
        return cast(Checked, spec)

    def _plain(self, node: Node, path: tuple[str | int, ...]) -> Any:
        if node.text is not None:
            for number in range(1, node.text.count("\n") + 2) if node.is_block else ():
                self._lines[*path, f"line {number}"] = node.line + number
            return node.text
        if not node.is_mapping:
            for index, child in enumerate(node.children):
                self._lines[*path, index] = child.line
            return [self._plain(child, (*path, i)) for i, child in enumerate(node.children)]
        mapping = {}
        for key, value in node.pairs():
            name = key.text or ""
            if name in mapping:
                first = self._lines[*path, name]
                self._add(
                    key.line,
                    Message(
                        "the key {name} is repeated from line {first}; keep one",
                        name=quoted(name),
                        first=first,
                    ),
                )
            else:
                self._lines[*path, name] = key.line
                mapping[name] = self._plain(value, (*path, name))
        return mapping

    def _explain(self, error: Mapping[str, Any], spec_type: type[BaseModel]) -> None:
        path = [part for part in error["loc"] if part != "[key]"]
        kind, value = error["type"], error["input"]
        if kind == "extra_forbidden":
            key, written = str(path[-1]), self._keys_written_at(path[:-1])
            remedy = remedy_for(key, _keys_at(spec_type, path[:-1]), written)
            cause = Message("unknown key {name}; {remedy}", name=quoted(key), remedy=remedy)
            self.report(path, cause, named=False)
        elif kind == "missing":
            self.report(path[:-1], Message("the key '{key}' is missing; add it", key=path[-1]))
        elif value == "":
            self.report(path, Message("the value is missing; write one, or remove the key"))
        elif kind == "value_error":
            self.report(path, str(error["ctx"]["error"]))
        elif kind == "literal_error":
            known = error["ctx"]["expected"].replace(" or ", ", ").replace("'", "").split(", ")
            self.report(path, not_known(str(value), known))
        else:
            found = quoted(value) if isinstance(value, str) else Message("this")
            remedy = _REMEDIES.get(kind, _BY_THE_MANUAL)
            cause = Message("{found} does not fit here; {remedy}", found=found, remedy=remedy)
            self.report(path, cause)

    def _keys_written_at(self, path: Path) -> list[str]:
        return [str(at[-1]) for at in self._lines if at and at[:-1] == tuple(path)]


def label(path: Path) -> Message:
    return joined(map(_part_of_label, path))


def _part_of_label(part: str | int) -> str:
    if isinstance(part, int):
        return Message("item {number}", number=part + 1)
    line = re.fullmatch(r"line (\d{1,9})", part)
    return Message("line {number}", number=line[1]) if line else part[:40]


def _keys_at(section: type[BaseModel], path: Path) -> list[str]:
    for part in path:
        # Any other part is a position in a list, or a name of the author's own.
        if field := section.model_fields.get(str(part)):
            section = next(_sections_in(field.annotation), section)
    return list(section.model_fields)


def _sections_in(annotation: object) -> Iterator[type[BaseModel]]:
    for argument in get_args(annotation):
        yield from _sections_in(argument)
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
