"""What to tell an author who writes Python that the language lacks."""

import ast
from collections.abc import Mapping

from grader.errors import nearest, quoted
from grader.models.custom.signatures import INSTEAD, INSTEAD_OF_NAMES, SIGNATURES, USAGES, Signature

_ONLY_NUMBERS = "use numbers, or choose with argmax and give its positions words under labels"
_ONLY_STATEMENTS = "use only assignments, for, while, if and def"
_REMEDIES: Mapping[type[ast.AST], tuple[str, str]] = {
    ast.Import: ("import", "remove it, and call functions by their bare names, as in exp(x)"),
    ast.ImportFrom: ("import", "remove it, and call functions by their bare names, as in exp(x)"),
    ast.Continue: ("continue", "put the rest of the loop under an if"),
    ast.Pass: ("pass", "remove it, or reverse the condition"),
    ast.Return: ("return outside a helper", "assign the result to a name"),
    ast.Delete: ("del", "remove the line"),
    ast.Assert: ("assert", "remove the line"),
    ast.ClassDef: ("class", _ONLY_STATEMENTS),
    ast.AnnAssign: ("a type annotation", "write name = formula"),
    ast.Lambda: ("lambda", "write def f(x): return …, or call your number lam"),
    ast.NamedExpr: (":=", "assign the value on a line of its own"),
    ast.Dict: ("a dictionary", "use a list, as in [1, 2]"),
    ast.DictComp: ("a dictionary", "use a list, as in [1, 2]"),
    ast.Set: ("a set", "use a list, as in [1, 2]"),
    ast.SetComp: ("a set", "use a list, as in [1, 2]"),
    ast.JoinedStr: ("text", _ONLY_NUMBERS),
    ast.Starred: ("* before a name", "name each value"),
    ast.BitXor: ("^", "write ** for a power"),
    ast.BitAnd: ("& between numbers", "put each comparison in brackets, as in (a > 0) & (b > 0)"),
    ast.BitOr: ("| between numbers", "put each comparison in brackets, as in (a > 0) | (b > 0)"),
    ast.Invert: ("~", "write not, or reverse the comparison"),
    ast.LShift: ("<<", "write a * 2 ** b"),
    ast.RShift: (">>", "write floor(a / 2 ** b)"),
    ast.In: ("in, as a condition,", "write sum(x == values) > 0"),
    ast.NotIn: ("not in", "write sum(x == values) == 0"),
    ast.Is: ("is", "write =="),
    ast.IsNot: ("is not", "write !="),
}
_ATTRIBUTES = {"shape": "len(x), or len(x[0]) for the columns", "size": "len(x)"}
_MODULES = ("np", "numpy", "math", "linalg", "scipy", "torch")


def refusal(node: ast.AST) -> str:
    """The cause and the remedy."""
    if isinstance(node, ast.Attribute):
        return _of_attribute(node)
    if isinstance(node, ast.Constant):
        if node.value is None:
            return "None can only add an axis, as in x[:, None]; use a number"
        if node.value is ...:
            return (
                "... is not allowed in an algorithm; write : for each axis, or write the values out"
            )
        what = "text" if isinstance(node.value, str | bytes) else quoted(str(node.value))
        return f"{what} is not allowed in an algorithm; {_ONLY_NUMBERS}"
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Compare):
        return "this line only compares; write one = to assign, or put if before it"
    if isinstance(node, ast.Expr):
        return "this value is not kept; assign it to a name, as in y = …"
    what, remedy = _REMEDIES.get(type(node), (type(node).__name__.lower(), _ONLY_STATEMENTS))
    return f"{what} is not allowed in an algorithm; {remedy}"


def unknown_function(name: str, helpers: Mapping[str, object]) -> str:
    if name in INSTEAD:
        remedy = f"write {INSTEAD[name]}"
    elif len(name) < 3:
        remedy = (
            f"write {name} * (…) to multiply, {name}[…] for an entry, or define it above with def"
        )
    elif meant := nearest(name, [*helpers, *SIGNATURES]):
        remedy = f"did you mean '{meant}'?"
    else:
        remedy = "write * to multiply, or define it above this line, as in def f(x): return x ** 2"
    return f"there is no function {quoted(name)}; {remedy}"


def usage_of(name: str, signature: Signature) -> str:
    return USAGES.get(name) or f"{name}({', '.join(signature.parameters[: signature.required])})"


def _of_attribute(node: ast.Attribute) -> str:
    name, owner = node.attr, node.value
    is_module = getattr(owner, "id", getattr(owner, "attr", "")) in _MODULES
    if is_module and (name in SIGNATURES or name == "pi"):
        remedy = f"write just {name}"
    elif name in SIGNATURES:
        is_a_method = isinstance(owner, ast.Name) and not is_module
        usage = usage_of(name, SIGNATURES[name])
        remedy = f"write {name}({ast.unparse(owner)}, …)" if is_a_method else f"write {usage}"
    elif instead := _ATTRIBUTES.get(name) or INSTEAD.get(name) or INSTEAD_OF_NAMES.get(name):
        remedy = f"write {instead}"
    else:
        remedy = "only .T may follow a dot"
    return f"{quoted(f'.{name}')} is not allowed in an algorithm; {remedy}"
