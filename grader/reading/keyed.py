"""Answers by id, in YAML or JSON."""

from collections.abc import Iterable
from typing import TypeVar

from grader.engine.answers import Spot
from grader.errors import InputError, Problem
from grader.reading.heads import TASK_KEY, task_of_key
from grader.reading.placing import Placer
from grader.reading.vocabulary import LONGEST_ID
from grader.specs.yaml_tree import Node

Part = TypeVar("Part")

_EXAMPLE = "write the values by id, as in answers: {1.1.s: 8, 1.1.y: 1}"


def read_tree(placer: Placer, tree: Node, source: str, task: int | None) -> None:
    if not tree.is_mapping:
        raise InputError(Problem(source, 1, f"this is not an answer sheet; {_EXAMPLE}"))
    has_answers = False
    for key, node in tree.pairs():
        name = (key.text or "").strip().lower()[:LONGEST_ID]
        if name == "student":
            placer.sheet.student = None if node.text in ("", "null", "~") else node.text
        elif name == "variant":
            placer.sheet.code = None if node.text in ("", "null", "~") else node.text
        elif name == "answers":
            if node.text not in (None, "", "null") or (node.children and not node.is_mapping):
                raise InputError(Problem(source, node.line or 1, f"answers has no ids; {_EXAMPLE}"))
            has_answers = True
            _put(placer, node if task is None else _of_task(placer, node, task), "")
        # Anything else, such as `name:` or `group:`, is a heading.
        elif task is None and ("." in name or node.is_mapping or placer.vocabulary.name(name)):
            _put(placer, Node(key.line, children=[key, node], is_mapping=True), "")
    if not has_answers and not placer.sheet.answers:
        raise InputError(Problem(source, 1, f"there are no answers here; {_EXAMPLE}"))


def own_part(placer: Placer, parts: Iterable[tuple[object, Part | None]], task: int) -> Part | None:
    """Of an exam's answers. A part is None where it holds no ids, as a question's does not."""
    found = None
    for key, part in parts:
        number = task_of_key(key)
        if number is None or (number == task and found is not None):
            placer.put(None, key, str(key))
        else:
            placer.sheet.tasks[number] = bool(part)
            found = part if number == task else found
    return found


def _of_task(placer: Placer, answers: Node, task: int) -> Node:
    parts = [(key.text, node if node.children else None) for key, node in answers.pairs()]
    if any(task_of_key(key.text) == task and node.text for key, node in answers.pairs()):
        placer.put(None, TASK_KEY.format(task), "text")
    own = own_part(placer, parts, task)
    return own if own and own.is_mapping else Node(0, is_mapping=True)


def _put(placer: Placer, mapping: Node, prefix: str) -> None:
    for key, node in mapping.pairs():
        id = (prefix + (key.text or "").strip())[:LONGEST_ID]
        if node.is_mapping:
            _put(placer, node, f"{id}.")
        elif slot := placer.vocabulary.slot(id):
            placer.put(slot, id, _text_of(node).strip(), Spot(key.line) if key.line else None)
        else:
            # A key with no value may be a value that lost its key, as in {1.1.s:8}.
            placer.put(None, id, _text_of(node) or id)


def _text_of(node: Node) -> str:
    if node.text is not None:
        return node.text
    parts = list(map(_text_of, node.children))
    # In [−1; 0,5] the semicolons separate, and YAML has split at a decimal comma.
    return f"[{(',' if any(';' in part for part in parts) else '; ').join(parts)}]"
