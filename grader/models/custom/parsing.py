"""Reads an algorithm's text into statements. Python's parser reads it, and nothing executes it."""

import ast
import re
import textwrap
import warnings
from collections.abc import Iterator, Sequence

from grader.errors import Grouped, Message
from grader.models.custom.formulas import (
    Converter,
    Helper,
    Scope,
    fail,
    name_of,
    note_lines,
    pattern_of,
    text_of,
)
from grader.models.custom.limits import MAX_CHARACTERS, MAX_LOOP_DEPTH, AlgorithmError
from grader.models.custom.refusals import refusal
from grader.models.custom.settings import Settings, SettingsApplied
from grader.models.custom.signatures import write
from grader.models.custom.tree import Assignment, Body, Break, If, Loop, Node, Statement, Target

LONGEST_CAPTION = 80
MAX_INDENTS = 20
# Signs that come with a formula that is pasted from a slide.
_PASTED = str.maketrans(
    {"−": "-", "–": "-", "·": "*", "⋅": "*", "×": "*", "≤": "<=", "≥": ">=", "≠": "!=", "←": "="}
    | dict.fromkeys("\xa0\u2009\u202f\x0c", " ")
)
_HINTS = (
    (r"\blambda\b", Message("lambda is a reserved word, so call that number lam")),
    (r"[²³]", Message("write ** for a power, as in x ** 2")),
    (r"√", Message("write sqrt(x) for a root")),
    (r"[∑∏]", Message("write sum(x) or prod(x), as in sum(x[i] * w[i] for i in range(3))")),
    (r"\|\||‖", Message("write norm(x) for a length, and or between conditions")),
    (r"\|.*\|", write("abs(x)")),
    (r"&&", Message("write and between conditions")),
    (r"\+\+\s*$", write("+= 1")),
    (r":=|<-", Message("write = to assign")),
    (r"^\s*else\s+if\b", write("elif")),
    (r"^\s*for\b(?!.*\bin\b)", Message("write for i in range(3):, which counts 0, 1, 2")),
    (r"^\s*(if|elif|while)\b[^:]*[^=<>!]=[^=]", Message("write == to compare")),
    (
        r"^\s*\w+\([\w, ]*\) *=[^=]",
        Message("write def f(x): return … for a helper, or w[i] = … for an entry"),
    ),
    (
        r"(?<![\w.])\d+\.?\d* ?(?!if\b|else\b|for\b|and\b|or\b)[^\W\d]",
        Message("write * to multiply"),
    ),
    (r"\w'", Message("a name cannot have a prime, so write x_prime or x_new")),
    (r"^\s*(for|while|if|elif|else|def)\b[^:]*$", Message("end this line with a colon")),
)


class Parser:
    """Helpers that it has read stay known, for the formulas of wrong rules."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._helpers: dict[str, Helper] = {}
        self._texts = 0
        self._comments: Sequence[str] = ()
        self._converter = Converter()

    def read(self, text: str) -> Body:
        """Raises AlgorithmError."""
        if len(text) > MAX_CHARACTERS:
            raise AlgorithmError(
                Message(
                    "it has more than {most} characters; shorten it", most=Grouped(MAX_CHARACTERS)
                )
            )
        split = [line.partition("#") for line in re.split(r"\r\n?|\n", text)]
        code = textwrap.dedent("\n".join(line.translate(_PASTED) for line, _, _ in split))
        self._comments = [comment.strip("# \t")[:LONGEST_CAPTION] for _, _, comment in split]
        module = _parsed(code, self._settings)
        note_lines(module, code)
        self._converter = Converter(first=1 + self._texts * MAX_CHARACTERS)
        self._texts += 1
        return self._body(module.body, loops=0, indents=0)

    @property
    def _scope(self) -> Scope:
        return Scope(dict(self._helpers), {})

    def _formula(self, syntax: ast.expr) -> Node:
        return self._converter.formula(syntax, self._scope)

    def _body(self, statements: Sequence[ast.stmt], loops: int, indents: int) -> Body:
        if statements and indents > MAX_INDENTS:
            raise fail(
                statements[0], Message("there are too many conditions within each other; use fewer")
            )
        return [each for syntax in statements for each in self._read(syntax, loops, indents + 1)]

    def _read(self, syntax: ast.stmt, loops: int, indents: int) -> Iterator[Statement]:
        line = syntax.lineno
        match syntax:
            case ast.Assign(lefts, right):
                pairs = [pair for left in lefts for pair in self._paired(left, right)]
                yield Assignment(line, [self._target(syntax, *pair) for pair in pairs])
            case ast.AugAssign(left, operator, right):
                formula = self._converter.operation(operator, syntax, left, right, self._scope)
                yield Assignment(line, [self._target(syntax, left, formula)])
            case ast.If(condition, body, otherwise):
                test = self._formula(condition)
                arms = [self._body(arm, loops, indents) for arm in (body, otherwise)]
                yield If(line, test, *arms)
            case ast.For() | ast.While():
                yield self._loop(syntax, loops, indents)
            case ast.Break() if loops:
                yield Break(line)
            case ast.Break():
                raise fail(syntax, Message("break stands outside every loop; remove it"))
            case ast.FunctionDef():
                self._helpers[syntax.name] = self._helper(syntax, indents)
            case ast.Expr(value):
                self._formula(value)
                raise fail(syntax, refusal(syntax))
            case _:
                raise fail(syntax, refusal(syntax))

    def _loop(self, syntax: ast.For | ast.While, loops: int, indents: int) -> Loop:
        if syntax.orelse:
            raise fail(
                syntax, Message("a loop cannot have an else; put those lines after the loop")
            )
        if loops == MAX_LOOP_DEPTH:
            raise fail(
                syntax,
                Message(
                    "at most {most} loops may be nested; "
                    "use arrays or a comprehension for the innermost one",
                    most=MAX_LOOP_DEPTH,
                ),
            )
        if isinstance(syntax, ast.For):
            loop = Loop(syntax.lineno, self._formula(syntax.iter), pattern_of(syntax.target))
        else:
            loop = Loop(syntax.lineno, self._formula(syntax.test), None)
        loop.body = self._body(syntax.body, loops + 1, indents)
        return loop

    def _paired(self, left: ast.expr, right: ast.expr) -> Iterator[tuple[ast.expr, Node]]:
        """Each name of `a, b = …` with a formula of its own."""
        if not isinstance(left, ast.Tuple | ast.List):
            if isinstance(right, ast.Tuple) and text_of(right)[0] != "(":
                raise fail(
                    right,
                    Message(
                        "a comma stands between two values; "
                        "write a decimal point, as in 0.5, or put a list in square brackets"
                    ),
                )
            yield left, self._formula(right)
        elif isinstance(right, ast.Tuple | ast.List) and len(right.elts) == len(left.elts):
            for pair in zip(left.elts, right.elts, strict=True):
                yield from self._paired(*pair)
        else:
            for position, each in enumerate(left.elts):
                whole, place = [self._formula(right)], (position, len(left.elts))
                yield each, self._converter.node("unpacked", right, whole, place)

    def _target(self, statement: ast.stmt, left: ast.expr, formula: Node) -> Target:
        text, index = text_of(left), list[Node]()
        while isinstance(left, ast.Subscript):
            items = self._converter.items(left.slice, self._scope)
            if any(each.op == "new_axis" or (index and each.op == "slice") for each in items):
                raise fail(
                    left, Message("write the entries in one pair of brackets, as in W[:, j]")
                )
            left, index = left.value, [*items, *index]
        comments = self._comments[statement.lineno - 1 : statement.end_lineno]
        caption = next(filter(None, comments), "")
        return Target(name_of(left), tuple(index), formula, text, statement.lineno, caption)

    def _helper(self, syntax: ast.FunctionDef, indents: int) -> Helper:
        result, arguments = syntax.body[-1], syntax.args
        parameters = [each.arg for each in arguments.args]
        further = (arguments.vararg, arguments.kwarg, *arguments.kwonlyargs, *arguments.posonlyargs)
        if (
            indents > 1
            or len(syntax.body) > 1 + (ast.get_docstring(syntax) is not None)
            or len(set(parameters)) < len(parameters)
            or not (isinstance(result, ast.Return) and result.value)
            or any((*further, *arguments.defaults, *syntax.decorator_list, syntax.returns))
            or any(each.annotation for each in arguments.args)
        ):
            raise fail(
                syntax,
                Message(
                    "a helper has plain parameters and returns one formula; "
                    "write it outside all loops and conditions, as in def f(x): return x ** 2"
                ),
            )
        # Its errors should show even if it is never called.
        own = Scope(dict(self._helpers), {name: name for name in parameters})
        self._converter.formula(result.value, own)
        return Helper(parameters, result.value, dict(self._helpers))


def _parsed(code: str, settings: Settings) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(code)
        if settings:
            SettingsApplied(settings).visit(module)
        return module
    except SyntaxError as error:
        lines = code.split("\n")
        number = min(error.lineno or 1, len(code.rstrip().split("\n")))
        hints = (hint for pattern, hint in _HINTS if re.search(pattern, lines[number - 1]))
        remedy = next(
            hints, Message("check its brackets, and that each sign has a value on both sides")
        )
        if isinstance(error, IndentationError):
            remedy = Message(
                "indent the lines under each for, while, if and def alike, and no others"
            )
        cause = re.sub(r" (\(detected at|on) line \d+\)?|\. Maybe.*", "", error.msg)[:120]
        raise AlgorithmError(
            Message("this is not valid Python ({cause}); {remedy}", cause=cause, remedy=remedy),
            number,
        ) from error
    except (RecursionError, MemoryError) as error:  # how Python's parser refuses deep nesting
        raise AlgorithmError(
            Message("a formula is nested too deeply; split it into several lines")
        ) from error
    except ValueError as error:
        raise AlgorithmError(
            Message("it has a character that is not text; type it again")
        ) from error
