"""Reads a fuzzy rule, such as `if heat is high and wind is not strong then fan is fast`."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader.errors import Message, quoted, suggestion

HEDGES = ("not", "very", "somewhat")
MOST_HEDGES = 3
_EXAMPLE = Message("write it as in: if heat is high and wind is not strong then fan is fast")


class Condition(NamedTuple):
    """`hedges` are words such as "not" and "very", as they stand before the set."""

    variable: str
    set: str
    hedges: tuple[str, ...] = ()


class Rule(NamedTuple):
    """It fires if all the conditions of any one of its `alternatives` hold."""

    alternatives: Sequence[Sequence[Condition]]
    conclusion: str


def read_rule(
    text: str, inputs: Mapping[str, Sequence[str]], output: Mapping[str, Sequence[str]]
) -> Rule:
    """Both mappings have the names of each variable's sets. Raises ValueError."""
    parts = _split("then", re.sub(r"(?i)^if ", "", " ".join(text.split()).removesuffix(".")))
    if len(parts) != 2:
        raise ValueError(Message("a rule has the word 'then' once; {remedy}", remedy=_EXAMPLE))
    alternatives = [
        [_condition(each, inputs) for each in _split("and", alternative)]
        for alternative in _split("or", parts[0].removesuffix(","))
    ]
    conclusion = _condition(parts[1], output)
    if conclusion.hedges:
        raise ValueError(
            Message("a conclusion cannot have {name}; remove it", name=quoted(conclusion.hedges[0]))
        )
    return Rule(alternatives, conclusion.set)


def _split(word: str, text: str) -> list[str]:
    return re.split(f"(?i) {word} ", text)


def _condition(text: str, sets: Mapping[str, Sequence[str]]) -> Condition:
    """The variable may be left out, if only one has a set of this name."""
    *subject, words = _split("is", text)
    variables = list(sets)
    if subject:
        name = " is ".join(subject)
        if not (variables := _matching(name, variables)):
            raise ValueError(
                Message(
                    "there is no variable {name}; {remedy}",
                    name=quoted(name),
                    remedy=suggestion(name, list(sets)),
                )
            )
    hedges: list[str] = []
    while not (found := [(v, own) for v in variables for own in _matching(words, sets[v])]):
        hedge, _, rest = words.partition(" ")
        if hedge.lower() not in HEDGES or len(hedges) == MOST_HEDGES:
            remedy = suggestion(words, [name for each in variables for name in sets[each]])
            raise ValueError(
                Message("there is no set {text}; {remedy}", text=quoted(words), remedy=remedy)
            )
        hedges.append(hedge.lower())
        words = rest
    if len(found) > 1:
        example = quoted(f"{found[0][0]} is {words}")
        raise ValueError(
            Message(
                "several variables have the set {text}; write {example}",
                text=quoted(words),
                example=example,
            )
        )
    return Condition(*found[0], tuple(hedges))


def _matching(word: str, names: Sequence[str]) -> list[str]:
    return [name for name in names if name.casefold().split() == word.casefold().split()]
