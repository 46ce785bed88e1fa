"""Formulas that stand in for an algorithm's own, as the `instead` of a wrong rule does."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle

from grader.errors import Message, quoted, suggestion
from grader.models.custom.limits import AlgorithmError
from grader.models.custom.program import Program
from grader.models.custom.tree import Assignment, Node, Target, targets_in


def replacements_in(text: str, program: Program) -> dict[Target, Node]:
    """The new formula for each assignment that the text replaces. Raises AlgorithmError."""
    roles = program.analysis.roles
    own: dict[str, list[Target]] = defaultdict(list)
    for target in targets_in(program.body):
        own[target.name].append(target)
    written: dict[str, list[Target]] = defaultdict(list)
    for statement in program.parser.read(text.strip("\n")):
        if not isinstance(statement, Assignment):
            raise AlgorithmError(
                Message(
                    "only assignments can stand here; "
                    "write a condition within the formula, as in y = 1 if s >= 0 else 0"
                ),
                statement.line,
            )
        for target in statement.targets:
            written[target.name].append(target)
    found: dict[Target, Node] = {}
    for name, new in written.items():
        if name not in own:
            cause = Message(
                "the algorithm does not assign {name}; {remedy}",
                name=quoted(name),
                remedy=suggestion(name, list(own)),
            )
            raise AlgorithmError(cause, new[0].line)
        calculated = [each for each in own[name] if not roles[each].is_bookkeeping]
        found |= _paired(new, calculated or own[name], program)
    if not text.strip():
        raise AlgorithmError(
            Message("it is empty; write the mistaken assignment, as in w = w - d * x")
        )
    return found


def _paired(new: Sequence[Target], old: Sequence[Target], program: Program) -> dict[Target, Node]:
    """Several replace as many in order. One replaces each for which its names have values."""
    if len(new) not in (1, len(old)):
        raise AlgorithmError(
            Message(
                "{name} is assigned {count} times here, but {other} in the algorithm; "
                "write one assignment for all, or one for each",
                name=quoted(new[0].name),
                count=len(new),
                other=len(old),
            ),
            new[0].line,
        )
    found, errors = {}, []
    for replacement, target in zip(cycle(new), old):
        try:
            if _left_side(replacement) != _left_side(target):
                raise AlgorithmError(
                    Message("write the left side as the algorithm does: {text}", text=target.text)
                )
            program.analysis.check(replacement.formula, program.analysis.roles[target])
            found[target] = replacement.formula
        except AlgorithmError as error:
            errors.append(AlgorithmError(str(error), replacement.line))
    if errors and (len(new) > 1 or not found):
        raise errors[-1]
    return found


def _left_side(target: Target) -> str:
    return "".join(target.text.split())
