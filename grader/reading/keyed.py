"""Answers by id, in YAML or JSON."""

from grader.errors import InputError, Problem
from grader.reading.placing import Placer
from grader.specs.yaml_tree import Node, parse

_EXAMPLE = "write the values by id, as in answers: {1.1.s: 8, 1.1.y: 1}"


def read_keyed(placer: Placer, text: str, source: str) -> None:
    # JSON is YAML too, once any tabs that indent it are spaces.
    tree = parse(text.replace("\t", " ") if text.lstrip().startswith("{") else text, source)
    if not tree.is_mapping:
        raise InputError(Problem(source, tree.line, f"this is not an answer sheet; {_EXAMPLE}"))
    has_answers = False
    for key, node in tree.pairs():
        name = (key.text or "").strip().lower()
        if name == "student":
            placer.sheet.student = None if node.text in ("", "null", "~") else node.text
        elif name == "answers":
            if node.text not in (None, "", "null") or (node.children and not node.is_mapping):
                raise InputError(Problem(source, node.line, f"answers has no ids; {_EXAMPLE}"))
            has_answers = True
            _put(placer, node, "")
        elif "." in name or node.is_mapping:
            _put(placer, Node(key.line, children=[key, node], is_mapping=True), "")
        else:
            _put_other(placer, key, node)
    if not has_answers and not placer.sheet.answers:
        raise InputError(Problem(source, tree.line, f"there are no answers here; {_EXAMPLE}"))


def _put_other(placer: Placer, key: Node, node: Node) -> None:
    """A heading such as `name:` is no answer, unless the form has such an id."""
    if slot := placer.vocabulary.slot(key.text or ""):
        placer.put(slot, slot.id, _text_of(node), key.line)


def _put(placer: Placer, mapping: Node, prefix: str) -> None:
    for key, node in mapping.pairs():
        id = prefix + (key.text or "").strip()
        if node.is_mapping:
            _put(placer, node, f"{id}.")
        elif node.text == "" and not placer.vocabulary.slot(id):
            # A key with no value may be a value that lost its key, as in {1.1.s:8}.
            placer.put(None, id, id, key.line)
        else:
            placer.put(placer.vocabulary.slot(id), id, _text_of(node), key.line)


def _text_of(node: Node) -> str:
    return f"[{'; '.join(map(_text_of, node.children))}]" if node.text is None else node.text
