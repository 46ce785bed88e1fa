"""The instructor's own look for documents."""

from typing import Annotated, Literal

from grader.errors import Message
from grader.models.fields import Section, requiring, whole

MAX_ROUNDS_ON_PAPER = 50


class Look(Section):
    """`logo` and `templates` are paths from the spec's own folder.

    `rounds` is how many empty rounds a printed sheet has, where the work decides their number.
    """

    paper: Literal["a4", "letter"] = "a4"
    header: Annotated[
        str,
        requiring(
            lambda text: len(text) <= 500 and len(text.splitlines()) <= 6,
            Message("write at most 6 lines and 500 characters"),
        ),
    ] = ""
    logo: str | None = None
    templates: str | None = None
    rounds: Annotated[int, whole(1, MAX_ROUNDS_ON_PAPER)] | None = None
