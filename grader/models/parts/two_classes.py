"""Labels of a positive and a negative class, written as 1 and 0, as ±1, or as words."""

from collections.abc import Iterator, Sequence

from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import KeyPath, Value
from grader.engine.prose import Text
from grader.errors import Message, quoted, some, suggestion
from grader.models.fields import read_number
from grader.models.parts.points import CLASS_ALIASES
from grader.models.spec import Flaw

_USUALLY_POSITIVE = ("1", "+1", "+", "p", "pos", "positive", "yes", "y", "true", "t", "tak", "да")


def positive_label(labels: Sequence[str], stated: str | None) -> str | None:
    """The stated label, or else the only one that usually means the positive class."""
    usual = [label for label in dict.fromkeys(labels) if label.casefold() in _USUALLY_POSITIVE]
    return stated or (usual[0] if len(usual) == 1 else None)


def label_flaws(labels: Sequence[str], positive: str | None, path: KeyPath) -> Iterator[Flaw]:
    """There must be two labels, and the key `positive` must name one unless it is evident."""
    names = list(dict.fromkeys(labels))
    if len(names) != 2:
        yield Flaw(
            path, Message("the labels are {names}; use exactly two", names=some(map(quoted, names)))
        )
    elif positive is not None and positive not in names:
        remedy = suggestion(positive, names)
        yield Flaw(
            ("positive",),
            Message(
                "no sample has the label {name}; {remedy}", name=quoted(positive), remedy=remedy
            ),
        )
    elif positive_label(names, positive) is None:
        yield Flaw(
            path,
            Message(
                "it is not clear which class is positive; add, say, positive: {name}", name=names[0]
            ),
        )


def class_values(names: Sequence[str]) -> Sequence[Value]:
    """As a student writes them. Labels such as 1 and −1 are numbers, so +1 and 1.0 are read too."""
    try:
        numbers = list(map(read_number, names))
    except ValueError:
        return names
    return numbers if len(set(numbers)) == len(set(names)) else names


def class_cell(names: Sequence[str], skill: str) -> Cell:
    """For a decision whose outcomes are the `class_values`."""
    words = tuple(each for each in class_values(names) if isinstance(each, str))
    return Cell(
        "class", Kind("decision", Text("class"), skill, Sort.DECISION), None, CLASS_ALIASES, words
    )
