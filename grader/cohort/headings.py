"""What a file says of itself."""

from typing import NamedTuple


class Heading(NamedTuple):
    """The student and the variant that a file names. `answers` is a digest of its values."""

    student: str | None = None
    code: str | None = None
    answers: int = 0
