"""The keys of ID3."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from grader.engine.ranking import Ties
from grader.models.fields import whole
from grader.models.parts.dataset import MAX_COLUMNS, DatasetSpec
from grader.models.spec import Flaw


class Id3Spec(DatasetSpec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        "t": "t",
        "entropy": "H",
        "gain": "G",
        "remainder": "R",
        "split_info": "I",
        "ratio": "GR",
    }

    criterion: Literal["gain", "gain_ratio"] = "gain"
    """What chooses the split. `gain_ratio` is the gain over the entropy of the split itself."""
    depth: Annotated[int, whole(1, MAX_COLUMNS)] | None = None
    """How many levels to split. 1 asks for the root alone. By default all are split."""
    ties: Ties = "any"
    """Which of several tied choices is taken. With `any` each one is right, and the marking follows
    it."""

    @property
    def levels(self) -> int:
        return min(self.depth or MAX_COLUMNS, len(self.features))

    @property
    def most_nodes(self) -> int:
        """How many splits any tree over this table can have."""
        widest = max(map(len, self.values[:-1]))
        return min(len(self.rows) - 1, sum(widest**level for level in range(self.levels)))

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if self.is_rectangular and all(len(values) < 2 for values in self.values[:-1]):
            yield Flaw(("rows",), "no feature tells any two rows apart; change some values")
