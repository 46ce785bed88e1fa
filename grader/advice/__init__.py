"""What `grader check` tells the author of a spec that has no errors."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.engine.prose import Text


class Advice(NamedTuple):
    """`text` is for a person. `ids` has the same values, wrong rules or keys for a script."""

    code: str
    text: Text
    ids: Sequence[str] = ()


def sentences(first: Text, *others: Text) -> Text:
    for other in others:
        first = Text("{name} {value}", name=first, value=other)
    return first
