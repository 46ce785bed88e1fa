"""Settings for a textbook's conventions, as in `if divisor == "n":`.

Such a condition is decided while the text is read, so students see only the convention in force.
"""

import ast
from collections.abc import Mapping, Sequence

from grader.errors import Message, quoted, suggestion
from grader.models.custom.formulas import fail

# For each setting, the words that it may take. The first one is in force.
Settings = Mapping[str, Sequence[str]]


class SettingsApplied(ast.NodeTransformer):
    """Leaves only the side that the settings choose, of each `if` that tests one."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        holds = self._holds(node.test)
        self.generic_visit(node)
        return node if holds is None else node.body if holds else node.orelse

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        holds = self._holds(node.test)
        self.generic_visit(node)
        return node if holds is None else node.body if holds else node.orelse

    def _holds(self, test: ast.expr) -> bool | None:
        """None for a condition that is not about settings alone."""
        match test:
            case ast.Compare(ast.Name(name), [ast.Eq() | ast.NotEq() as sign], [word]) if (
                name in self._settings
            ):
                words = self._settings[name]
                written = str(word.value) if isinstance(word, ast.Constant) else ""
                if written not in words:
                    raise fail(
                        test,
                        Message(
                            "{name} cannot be {text}; in quotes, {remedy}",
                            name=name,
                            text=quoted(written or ast.unparse(word)),
                            remedy=suggestion(written, words),
                        ),
                    )
                return (written == words[0]) == isinstance(sign, ast.Eq)
            case ast.Name(name) if set(self._settings.get(name, ())) == {"yes", "no"}:
                return self._settings[name][0] == "yes"
            case ast.UnaryOp(ast.Not(), operand) if (holds := self._holds(operand)) is not None:
                return not holds
            case ast.BoolOp(word, operands):
                truths = list(map(self._holds, operands))
                if None not in truths:
                    return any(truths) if isinstance(word, ast.Or) else all(truths)
        return None
