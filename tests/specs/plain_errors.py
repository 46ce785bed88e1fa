"""Finds the errors in a module that would stay English: plain strings, and glued Messages."""

import ast
import re

# These take an error's message last. An exception takes it first.
TAKERS = {
    "Flaw",
    "Problem",
    "fail",
    "listing",
    "report",
    "require_positive",
    "requiring",
    "too_many",
}
# They tell a programmer of a fault in a model's code.
FOR_PROGRAMMERS = {"TypeError", "NotDerivableError", "AttributeError", "InputError"}
# Two words in a row, so that neither a key nor a formula counts.
SENTENCE = re.compile(r"\b[a-z]{2,},? [a-z]{2,}\b")
WORD = re.compile(r"[a-z]{2}")


def plain_errors(source):
    """The text of each, with its line."""
    module = _Module(ast.parse(source))
    found = set()
    for call in (node for node in ast.walk(module.tree) if isinstance(node, ast.Call)):
        name = _name(call.func)
        if name == "Message":
            messages, english = [keyword.value for keyword in call.keywords], SENTENCE
            found.update(call.args[:1] if isinstance(call.args[0], ast.JoinedStr) else ())
        elif name.endswith("Error") and name not in FOR_PROGRAMMERS:
            messages, english = call.args[:1], WORD
        else:
            messages, english = call.args[-1:] if name in TAKERS else [], WORD
        for message in messages:
            found.update(each for each in module.origins(message) if module.is_plain(each, english))
    return sorted((node.lineno, ast.unparse(node)) for node in found)


def _name(node):
    return getattr(node, "id", None) or getattr(node, "attr", "")


class _Module:
    def __init__(self, tree):
        self.tree = tree
        self.functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
        self.owner = {node: function for function in self.functions for node in ast.walk(function)}

    def is_plain(self, node, english):
        if isinstance(node, ast.Constant):
            return isinstance(node.value, str) and bool(english.search(node.value))
        parts = (origin for part in _glued(node) for origin in self.origins(part))
        return any(_is_a_message(each) or self.is_plain(each, SENTENCE) for each in parts) or (
            isinstance(node, ast.JoinedStr)
            and any(self.is_plain(each, english) for each in node.values)
        )

    def origins(self, node, seen=frozenset()):
        """The expressions that it may stand for, through this module's names and functions."""
        if node in seen:
            return
        sources = list(self._sources(node))
        if not sources:
            yield node
        for source in sources:
            yield from self.origins(source, seen | {node})

    def _sources(self, node):
        match node:
            case ast.IfExp():
                return [node.body, node.orelse]
            case ast.BoolOp() | ast.Dict():
                return node.values
            case ast.Subscript(value=table) | ast.Call(func=ast.Attribute(table, "get")):
                return [table]
            case ast.Name():
                owner = self.owner.get(node)
                return (owner and self._bound_in(owner, node.id)) or _assigned(
                    self.tree.body, node.id
                )
            case ast.Call():
                called = (each for each in self.functions if each.name == _name(node.func))
                inside = (each for function in called for each in ast.walk(function))
                return [
                    each.value for each in inside if isinstance(each, ast.Return) and each.value
                ]
        return []

    def _bound_in(self, function, name):
        parameters = [each.arg for each in function.args.args if each.arg != "self"]
        passed = [
            argument
            for call in (ast.walk(self.tree) if name in parameters else ())
            if isinstance(call, ast.Call) and _name(call.func) == function.name
            for argument in call.args[parameters.index(name) :][:1]
        ]
        return passed + _assigned(ast.walk(function), name)


def _assigned(statements, name):
    return [
        each.value
        for each in statements
        if isinstance(each, ast.Assign | ast.AnnAssign | ast.NamedExpr) and each.value
        if name in map(_name, getattr(each, "targets", None) or [each.target])
    ]


def _glued(node):
    match node:
        case ast.JoinedStr():
            return [each.value for each in node.values if isinstance(each, ast.FormattedValue)]
        case ast.BinOp():
            return [node.left, node.right]
        case ast.Call(func=ast.Attribute(separator, "join"), args=[parts]):
            return [separator, getattr(parts, "elt", parts)]
    return []


def _is_a_message(node):
    makers = {"Message", "described", "joined", "some", "suggestion"}
    return isinstance(node, ast.Call) and _name(node.func) in makers
