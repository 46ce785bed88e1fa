"""The one exception that bad input raises, and the messages that say what is wrong."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from difflib import get_close_matches
from functools import partial
from typing import Any, NamedTuple, Self

_PLACE = re.compile(r"\{(\w+)\}")


class Message(str):
    """An error in English that keeps its parts, so that it can be shown in another language.

    The template has `{name}` places for values and for other messages. To a program it is a
    string, and it survives `str(error)`. An f-string or a `+` makes plain English of it.
    """

    template: str
    arguments: Mapping[str, object]
    subject: object = None  # the exercise whose steps it names

    def __new__(cls, template: str, /, **arguments: object) -> Self:
        message = super().__new__(cls, filled(template, arguments) if arguments else template)
        message.template, message.arguments = template, arguments
        return message

    def __str__(self) -> str:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """It comes back from a worker process without its subject."""
        return partial(Message, self.template, **self.arguments), ()


class Grouped(int):
    """A large count in a message, with its thousands set apart."""

    def __str__(self) -> str:
        return f"{int(self):,}"


def filled(
    template: str, arguments: Mapping[str, object], worded: Callable[[object], str] = str
) -> str:
    """Braces that name no argument stay, as in the example {A: 0.4}."""
    return _PLACE.sub(
        lambda place: worded(arguments[place[1]]) if place[1] in arguments else place[0], template
    )


class Problem(NamedTuple):
    """What is wrong with a file, and what to do about it. The message may be a Message."""

    source: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.source}:{self.line}: {self.message}"


class InputError(ValueError):
    """An input was refused. `problems` lists every reason, in the file's order."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = sorted(dict.fromkeys(problems), key=lambda problem: problem.line)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def quoted(text: str) -> str:
    """A user's text, short enough and plain enough to stand in a one-line message."""
    return repr(text if len(text) <= 40 else text[:39] + "…")


def joined(parts: Iterable[object], separator: str = ", ") -> Message:
    """As `separator.join`, but the messages among the parts can still be translated."""
    by_place = {str(index): part for index, part in enumerate(parts)}
    return Message(separator.join(f"{{{place}}}" for place in by_place), **by_place)


def some(names: Iterable[str], most: int = 8) -> str:
    listed = list(names)
    first, rest = ", ".join(listed[:most]), len(listed) - most
    return Message("{names} and {count} more", names=first, count=rest) if rest > 0 else first


def nearest(name: str, known: Collection[str]) -> str | None:
    return next(iter(get_close_matches(name[:60].lower(), list(known), n=1)), None)


def suggestion(name: str, known: Collection[str]) -> Message:
    """The remedy for an unknown name: the nearest known one, or else all of them."""
    if meant := nearest(name, known):
        return Message("did you mean '{name}'?", name=meant)
    return Message("use one of: {names}", names=", ".join(known))


def not_known(text: str, known: Collection[str]) -> Message:
    return Message(
        "{text} is not known; {remedy}", text=quoted(text), remedy=suggestion(text, known)
    )


def not_with(key: str) -> Message:
    return Message("it cannot be used together with '{key}'; keep one of the two", key=key)


def too_many(most: int, things: Message) -> Message:
    """Polish and Russian have `things` in the genitive plural, here and in a `listing`."""
    return Message("the limit is {most} {things}; use fewer", most=most, things=things)
