"""Wrong rules that nobody wrote down: one change to a formula, made wherever it is used.

They are a dropped term, factor or function, a reversed sign or condition, and a stale value. A
student who makes one in an update makes it in all alike, so the same change in several formulas is
a rule too.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from grader.engine.prose import Formula, Text
from grader.models.custom.names import symbol_of
from grader.models.custom.printing import Printer
from grader.models.custom.program import Program
from grader.models.custom.tree import If, Node, Target, statements_in, targets_in
from grader.models.custom.variables import Variable
from grader.models.model import WrongRule

MOST_RULES = 200
_ENTERED = 12  # how deep within a formula mistakes are looked for
_FUNCTIONS = ("abs", "sqrt", "exp", "tanh", "sigmoid", "relu")
_UNCHANGED = ("index", "len", "range", "zeros", "ones", "eye")


class Change(NamedTuple):
    """`likeness` is equal for the same change in different formulas."""

    code: str
    what: Node
    formula: Node
    likeness: object


def usual_mistakes(
    program: Program, variables: Mapping[Target, Variable], printer: Printer
) -> list[WrongRule]:
    alike: dict[tuple[object, ...], dict[Target, Change]] = defaultdict(dict)
    rules: list[WrongRule] = []
    for target in variables:
        role = program.analysis.roles[target]
        if role.is_copy or len(rules) > MOST_RULES:
            continue
        for change in (*_changes(target.formula, target), *_stale_values(program, target)):
            rules.append(_rule({target: change}, variables, printer))
            alike[change.code, change.likeness, role.loops].setdefault(target, change)
    shared = [_rule(each, variables, printer) for each in alike.values() if len(each) > 1]
    return [*rules, *shared, *_reversed_conditions(program, variables, printer)]


def _reversed_conditions(
    program: Program, variables: Mapping[Target, Variable], printer: Printer
) -> Iterator[WrongRule]:
    for branch in statements_in(program.body):
        if isinstance(branch, If) and branch in program.analysis.branches:
            targets = targets_in([*branch.body, *branch.otherwise])
            kinds = frozenset(variables[each].kind for each in targets if each in variables)
            if kinds and branch not in program.stop_tests.values():
                test = Formula(printer.condition(branch.condition))
                says = Text("the condition {test} was reversed", test=test)
                changes = {branch: Node("not", (branch.condition,))}
                yield WrongRule("condition_reversed", "condition", says, changes, derived_for=kinds)


def _rule(
    changes: Mapping[Target, Change], variables: Mapping[Target, Variable], printer: Printer
) -> WrongRule:
    names = list(dict.fromkeys(variables[target].symbol for target in changes))
    first = next(iter(changes.values()))
    with printer.indexes(len(printer.shape(first.what))) as (at, _):
        what: object = Formula(printer.formula(first.what, at))
    if first.code == "stale_value":
        what = [symbol_of(each.value) for each in first.what.parts]
    if first.code == "function_dropped":
        what = first.what.op
    elif len({each.what.text for each in changes.values()}) > 1:
        what = Text("the correction")
    wording = {
        "term_dropped": Text("the term {what} was left out of {names}", what=what, names=names),
        "factor_dropped": Text("the factor {what} was left out of {names}", what=what, names=names),
        "function_dropped": Text("{what} was left out of {names}", what=what, names=names),
        "sign_reversed": Text("the sign of {what} was reversed in {names}", what=what, names=names),
        "stale_value": Text("an old value of {what} was used for {names}", what=what, names=names),
    }
    formulas = {target: change.formula for target, change in changes.items()}
    kinds = frozenset(variables[target].kind for target in changes)
    return WrongRule(first.code, first.code, wording[first.code], formulas, derived_for=kinds)


def _changes(node: Node, target: Target, depth: int = 0) -> Iterator[Change]:
    """Each way to get one term, factor or sign of the formula wrong."""
    op, parts = node.op, node.parts
    if op in ("+", "-"):
        left, right = parts
        is_correction = not depth and left.text == target.text
        negated = Node("negative", (right,))
        flipped = replace(node, op="-" if op == "+" else "+")
        yield Change("sign_reversed", right, flipped, "correction" if is_correction else right.text)
        if not is_correction:  # an update that is never made is no calculation at all
            yield Change("term_dropped", right, left, right.text)
        if left.op not in ("+", "-") or depth:
            yield Change("term_dropped", left, right if op == "+" else negated, left.text)
        if op == "-" and not is_correction:
            yield Change("sign_reversed", node, replace(node, parts=(right, left)), node.text)
        elif not is_correction and left.op not in ("+", "-"):
            yield Change(
                "sign_reversed", left, replace(node, op="-", parts=(right, left)), left.text
            )
    elif op in ("*", "/"):
        yield Change("factor_dropped", _factor(node), parts[0], parts[1].text)
        if op == "*" and parts[0].op != "*":
            yield Change("factor_dropped", parts[0], parts[1], parts[0].text)
    elif op in _FUNCTIONS:
        yield Change("function_dropped", node, parts[0], op)
    elif op == "negative":
        yield Change("sign_reversed", node, parts[0], node.text)
    elif op == "number" and node.value < 0 and depth:
        yield Change("sign_reversed", node, replace(node, value=-node.value), node.text)
    if depth < _ENTERED and op not in _UNCHANGED:
        for position, part in enumerate(parts):
            for change in _changes(part, target, depth + 1):
                changed = (*parts[:position], change.formula, *parts[position + 1 :])
                yield change._replace(formula=replace(node, parts=changed))


def _factor(node: Node) -> Node:
    """The last factor of a product or a quotient: b, or 1/b."""
    one = Node("number", value=1)
    return node.parts[1] if node.op == "*" else replace(node, parts=(one, node.parts[1]))


def _stale_values(program: Program, target: Target) -> Iterator[Change]:
    """A name as it was before its latest change, or before one of the loops around the formula."""
    loops = program.analysis.roles[target].loops
    for depth, loop in enumerate(loops):
        changing = {each.name for each in targets_in(loop.body)}
        known_before = program.analysis.known_before[loop]
        names = [n for n in dict.fromkeys(target.formula.names) if n in changing & known_before]
        for group in _singly_and_together(names):
            yield _stale(target, group, depth)
    order = list(targets_in(loops[-1].body if loops else program.body))
    earlier = {each.name for each in order[: order.index(target)]}
    names = [name for name in dict.fromkeys(target.formula.names) if name in earlier]
    for group in _singly_and_together(names):
        if loops or any(name in program.givens for name in group):
            yield _stale(target, group, None)


def _singly_and_together(names: Sequence[str]) -> list[Sequence[str]]:
    return [names] * (len(names) > 1) + [[name] for name in names]


def _stale(target: Target, names: Sequence[str], depth: int | None) -> Change:
    def aged(node: Node) -> Node | None:
        is_meant = node.op == "name" and node.value in names
        return replace(node, op="stale", value=(node.value, depth)) if is_meant else None

    what = Node("list", tuple(Node("name", value=name) for name in names), text=" ".join(names))
    return Change("stale_value", what, _rewritten(target.formula, aged), (what.text, depth))


def _rewritten(node: Node, change: Callable[[Node], Node | None]) -> Node:
    parts = tuple(_rewritten(part, change) for part in node.parts)
    return change(node) or (node if parts == node.parts else replace(node, parts=parts))
