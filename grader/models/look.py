"""The instructor's own look for documents."""

from typing import Literal

from grader.models.fields import Section


class Look(Section):
    """`logo` and `templates` are paths from the spec's own folder."""

    paper: Literal["a4", "letter"] = "a4"
    header: str = ""
    logo: str | None = None
    templates: str | None = None
