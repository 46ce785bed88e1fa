"""How templates are compiled: each `{{ value }}` to one call of the writer, and each only once."""

from contextlib import suppress
from pathlib import Path

import jinja2
from jinja2 import nodes
from jinja2.bccache import Bucket, FileSystemBytecodeCache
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


class _Kept(FileSystemBytecodeCache):
    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):  # a full disk must not stop a document
            super().dump_bytecode(bucket)


def kept_bytecode() -> FileSystemBytecodeCache | None:
    """In the user's own temporary folder. Compiling is a quarter of a short command's time."""
    compilers = (Path(each).stat().st_mtime_ns for each in (__file__, jinja2.__file__))
    try:
        return _Kept(pattern="tracegrade-{:x}-{:x}-%s".format(*compilers))
    except (OSError, RuntimeError):  # there is no such folder that is safe
        return None
