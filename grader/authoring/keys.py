"""What the manual, the JSON Schema and a new spec all say about a key: its meaning and default."""

import ast
import inspect
import re
from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from types import ModuleType

from pydantic import BaseModel

from grader.engine.numbers import Number, spell


def description(section: type[BaseModel], key: str) -> str:
    """The field's own description, or else the string below the key in its class or a base."""
    below = (
        _strings_below_keys(inspect.getmodule(each)).get((each.__name__, key))
        for each in section.__mro__
        if key in getattr(each, "model_fields", ())
    )
    return section.model_fields[key].description or next(filter(None, below), "")


def first_sentence(text: str) -> str:
    return re.split(r"(?<=\w\.) |(?<=[`)]\.) ", text, maxsplit=1)[0]


def default(section: type[BaseModel], key: str) -> str:
    return spelled(section.model_fields[key].get_default(call_default_factory=True))


def spelled(value: object) -> str:
    """As a spec has it. Empty for no value, and for a type that has a notation of its own."""
    if isinstance(value, BaseModel | Mapping):
        pairs = [f"{k}: {text}" for k, each in dict(value).items() if (text := spelled(each))]
        return f"{{{', '.join(pairs)}}}" if pairs else ""
    if isinstance(value, list):
        return f"[{', '.join(map(spelled, value))}]" if value else ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Number):
        return spell(value)
    return str(value) if isinstance(value, int | str) else ""


@cache
def _strings_below_keys(module: ModuleType) -> Mapping[tuple[str, str], str]:
    """By class and key. pydantic can read these too, but would do so at each command's start."""
    try:
        tree = ast.parse(inspect.getsource(module))
    except (OSError, TypeError):  # a plug-in may be installed without its source
        return {}
    found = {}
    for section in (node for node in tree.body if isinstance(node, ast.ClassDef)):
        for pair in pairwise(section.body):
            match pair:
                case ast.AnnAssign(ast.Name(key)), ast.Expr(ast.Constant(str(text))):
                    found[section.name, key] = " ".join(text.split())
    return found
