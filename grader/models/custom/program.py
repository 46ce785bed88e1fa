"""An algorithm with all that its text says, before it meets any number."""

from collections.abc import Iterator

from grader.models.custom.analysis import Analysis, Outcome
from grader.models.custom.parsing import Parser
from grader.models.custom.spec import CustomSpec
from grader.models.custom.tree import Body, Break, If, Loop, Node, Target, statements_in, targets_in

_REARRANGING = ("name", "number", "absent", "zip", "enumerate", "index", "slice", "transposed")


class Program:
    """Raises AlgorithmError."""

    def __init__(self, spec: CustomSpec) -> None:
        self.parser = Parser(spec.settings)
        self.body: Body = self.parser.read(spec.algorithm)
        self.analysis = Analysis(self.body, spec.given)
        self.givens = frozenset(spec.given)
        self.picture = spec.picture
        self.ties = spec.ties
        self.most_turns = spec.max_rounds
        self.loops = [each for each in statements_in(self.body) if isinstance(each, Loop)]
        self.loops_over_givens = set(filter(self._is_over_givens, self.loops))
        # numpy's loops see the entries that their own bodies assign.
        self.loops_over_changes = set(filter(_is_over_changes, self.loops))
        self.stop_tests = dict(self._stop_tests())

    def updates_in(self, body: Body) -> list[Target]:
        """What a student may write unchanged where these lines are skipped."""
        roles = self.analysis.roles
        return [
            target
            for target in targets_in(body, enters_loops=False)
            if roles[target].is_update
            and not target.is_hidden
            and roles[target].outcome in (None, Outcome.LEVEL)
        ]

    @staticmethod
    def counter_of(loop: Loop) -> str | None:
        """The variable that counts the turns, as i does in range and in enumerate."""
        pattern = loop.pattern
        if loop.header.op == "enumerate" and isinstance(pattern, tuple) and pattern:
            return pattern[0] if isinstance(pattern[0], str) else None
        return pattern if loop.header.op == "range" and isinstance(pattern, str) else None

    def _is_over_givens(self, loop: Loop) -> bool:
        names = loop.header.names
        return (
            loop.pattern is not None
            and bool(names)
            and self.analysis.fixed_givens.issuperset(names)
            and all(node.op in _REARRANGING for node in loop.header.walk())
        )

    def _stop_tests(self) -> Iterator[tuple[Loop, If]]:
        """Each loop whose last lines are `if …: break`, with that test."""
        for loop in self.loops:
            match loop.body[-1:]:
                case [If(body=[Break()], otherwise=[]) as test] if test in self.analysis.branches:
                    yield loop, test


def _is_over_changes(loop: Loop) -> bool:
    gone_through = set(_gone_through(loop.header)) if loop.pattern is not None else set()
    targets = [target for target in targets_in(loop.body) if target.name in loop.header.names]
    return bool(targets) and all(each.index and each.name in gone_through for each in targets)


def _gone_through(header: Node) -> Iterator[str]:
    if header.op == "name":
        yield header.value
    elif header.op in ("zip", "enumerate", "transposed", "index"):
        for part in header.parts:
            yield from _gone_through(part)
