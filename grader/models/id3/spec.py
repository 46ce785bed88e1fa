"""The keys of ID3."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, Literal

from grader.models.parts.trees.spec import NOTHING_TO_SPLIT, TreeSpec
from grader.models.spec import Flaw


class Id3Spec(TreeSpec):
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

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if not self.is_rectangular:
            return
        if not self.tells_apart(self.root()):
            yield NOTHING_TO_SPLIT
        yield from self.case_flaws()
