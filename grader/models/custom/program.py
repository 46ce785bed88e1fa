"""An algorithm with all that its text says, before it meets any number."""

from collections.abc import Iterator, Sequence

from grader.engine.ranking import Ties
from grader.models.custom.analysis import Analysis, Outcome
from grader.models.custom.parsing import Parser
from grader.models.custom.settings import Settings
from grader.models.custom.tree import (
    Body,
    Break,
    If,
    Loop,
    Node,
    Target,
    names_changed_by,
    statements_in,
    targets_in,
)

_REARRANGING = ("name", "number", "absent", "zip", "enumerate", "index", "slice", "transposed")


class Program:
    """Raises AlgorithmError."""

    def __init__(
        self,
        text: str,
        settings: Settings,
        givens: Sequence[str],
        ties: Ties,
        most_turns: int,
    ) -> None:
        self.parser = Parser(settings)
        self.body: Body = self.parser.read(text)
        self.analysis = Analysis(self.body, givens)
        self.givens = frozenset(givens)
        self.ties = ties
        self.most_turns = most_turns
        self.loops = [each for each in statements_in(self.body) if isinstance(each, Loop)]
        self.loops_over_givens = set(filter(self._is_over_givens, self.loops))
        # numpy's loops see the entries that their own bodies assign.
        self.loops_over_changes = set(filter(self._is_over_changes, self.loops))
        self.stop_tests = dict(self._stop_tests())
        # For each branch, by the way that it goes.
        self.skipped_updates = {
            branch: {True: self._updates_in(branch.otherwise), False: self._updates_in(branch.body)}
            for branch in self.analysis.branches
        }
        self.changed_in_open_loops = {
            loop: names_changed_by(loop) for loop in self.analysis.open_loops
        }

    def _updates_in(self, body: Body) -> list[Target]:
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

    def _is_over_changes(self, loop: Loop) -> bool:
        names = set(loop.header.names)
        targets = [target for target in targets_in(loop.body) if target.name in names]
        is_changed = bool(targets) and all(target.index for target in targets)
        return loop.pattern is not None and is_changed and self._is_view(loop.header)

    def _is_view(self, node: Node) -> bool:
        """Whether numpy goes through the arrays themselves, and not through copies."""
        if node.op == "index":
            counters = set(map(self.counter_of, self.loops))
            return self._is_view(node.parts[0]) and all(
                item.op in ("slice", "number") or (item.op == "name" and item.value in counters)
                for item in node.parts[1:]
            )
        if node.op in ("zip", "enumerate", "transposed"):
            return all(map(self._is_view, node.parts))
        return node.op in ("name", "number", "absent", "range")

    def _stop_tests(self) -> Iterator[tuple[Loop, If]]:
        """Each loop whose last lines are `if …: break`, with that test."""
        for loop in self.loops:
            match loop.body[-1:]:
                case [If(body=[Break()], otherwise=[]) as test] if test in self.analysis.branches:
                    yield loop, test
