"""How a template's `{{ value }}` is compiled: to one call of the document's writer."""

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame


class Compiler(CodeGenerator):
    """Jinja would escape the writer's markup once more, which only copies it.

    These are the hooks that Jinja's own native compiler overrides. Should they go, the
    environment's `finalize` gives the same output; it also keeps constants from bypassing them.
    """

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: object) -> None:
        self.write("context.parent['writer'].markup(")

    def _output_child_post(self, node: nodes.Expr, frame: Frame, finalize: object) -> None:
        self.write(")")
