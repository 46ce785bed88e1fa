"""What to tell an author who writes Python that the language lacks."""

import ast
from collections.abc import Mapping

from grader.errors import Message, nearest, quoted
from grader.models.custom.signatures import (
    INSTEAD,
    INSTEAD_OF_NAMES,
    SIGNATURES,
    USAGES,
    Signature,
    write,
)

_ONLY_NUMBERS = Message(
    "use numbers, or choose with argmax and give its positions words under labels"
)
_ONLY_STATEMENTS = Message("use only assignments, for, while, if and def")
_NO_IMPORT = Message("remove it, and call functions by their bare names, as in exp(x)")
_A_LIST = Message("use a list, as in [1, 2]")
_REMEDIES: Mapping[type[ast.AST], tuple[str, str]] = {
    **dict.fromkeys((ast.Import, ast.ImportFrom), ("import", _NO_IMPORT)),
    ast.Continue: ("continue", Message("put the rest of the loop under an if")),
    ast.Pass: ("pass", Message("remove it, or reverse the condition")),
    ast.Return: (Message("return outside a helper"), Message("assign the result to a name")),
    ast.Delete: ("del", Message("remove the line")),
    ast.Assert: ("assert", Message("remove the line")),
    ast.ClassDef: ("class", _ONLY_STATEMENTS),
    ast.AnnAssign: (Message("a type annotation"), Message("write name = formula")),
    ast.Lambda: ("lambda", Message("write def f(x): return …, or call your number lam")),
    ast.NamedExpr: (":=", Message("assign the value on a line of its own")),
    **dict.fromkeys((ast.Dict, ast.DictComp), (Message("a dictionary"), _A_LIST)),
    **dict.fromkeys((ast.Set, ast.SetComp), (Message("a set"), _A_LIST)),
    ast.JoinedStr: (Message("text"), _ONLY_NUMBERS),
    ast.Starred: (Message("* before a name"), Message("name each value")),
    ast.BitXor: ("^", Message("write ** for a power")),
    ast.BitAnd: (
        Message("& between numbers"),
        Message("put each comparison in brackets, as in (a > 0) & (b > 0)"),
    ),
    ast.BitOr: (
        Message("| between numbers"),
        Message("put each comparison in brackets, as in (a > 0) | (b > 0)"),
    ),
    ast.Invert: ("~", Message("write not, or reverse the comparison")),
    ast.LShift: ("<<", write("a * 2 ** b")),
    ast.RShift: (">>", write("floor(a / 2 ** b)")),
    ast.In: (Message("in, as a condition,"), write("sum(x == values) > 0")),
    ast.NotIn: ("not in", write("sum(x == values) == 0")),
    ast.Is: ("is", write("==")),
    ast.IsNot: ("is not", write("!=")),
}
_ATTRIBUTES = {"shape": Message("len(x), or len(x[0]) for the columns"), "size": "len(x)"}
_MODULES = ("np", "numpy", "math", "linalg", "scipy", "torch")


def refusal(node: ast.AST) -> str:
    """The cause and the remedy."""
    if isinstance(node, ast.Attribute):
        return _of_attribute(node)
    if isinstance(node, ast.Constant):
        if node.value is None:
            return Message("None can only add an axis, as in x[:, None]; use a number")
        if node.value is ...:
            return Message(
                "... is not allowed in an algorithm; write : for each axis, or write the values out"
            )
        what = Message("text") if isinstance(node.value, str | bytes) else quoted(str(node.value))
        return _not_allowed(what, _ONLY_NUMBERS)
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Compare):
        return Message("this line only compares; write one = to assign, or put if before it")
    if isinstance(node, ast.Expr):
        return Message("this value is not kept; assign it to a name, as in y = …")
    what, remedy = _REMEDIES.get(type(node), (type(node).__name__.lower(), _ONLY_STATEMENTS))
    return _not_allowed(what, remedy)


def unknown_function(name: str, helpers: Mapping[str, object]) -> str:
    if name in INSTEAD:
        remedy = write(INSTEAD[name])
    elif len(name) < 3:
        remedy = Message(
            "write {name} * (…) to multiply, {name}[…] for an entry, or define it above with def",
            name=name,
        )
    elif meant := nearest(name, [*helpers, *SIGNATURES]):
        remedy = Message("did you mean '{name}'?", name=meant)
    else:
        remedy = Message(
            "write * to multiply, or define it above this line, as in def f(x): return x ** 2"
        )
    return Message("there is no function {name}; {remedy}", name=quoted(name), remedy=remedy)


def usage_of(name: str, signature: Signature) -> str:
    return USAGES.get(name) or f"{name}({', '.join(signature.parameters[: signature.required])})"


def _of_attribute(node: ast.Attribute) -> str:
    name, owner = node.attr, node.value
    is_module = getattr(owner, "id", getattr(owner, "attr", "")) in _MODULES
    if is_module and (name in SIGNATURES or name == "pi"):
        remedy = Message("write just {name}", name=name)
    elif name in SIGNATURES:
        is_a_method = isinstance(owner, ast.Name) and not is_module
        usage = usage_of(name, SIGNATURES[name])
        remedy = write(f"{name}({ast.unparse(owner)}, …)" if is_a_method else usage)
    elif instead := _ATTRIBUTES.get(name) or INSTEAD.get(name) or INSTEAD_OF_NAMES.get(name):
        remedy = write(instead)
    else:
        remedy = Message("only .T may follow a dot")
    return _not_allowed(quoted(f".{name}"), remedy)


def _not_allowed(what: str, remedy: str) -> Message:
    return Message("{what} is not allowed in an algorithm; {remedy}", what=what, remedy=remedy)
