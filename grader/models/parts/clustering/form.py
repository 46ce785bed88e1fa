"""The cells of k-means: a row for each sample, and the centres after each round."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from grader.engine.events import Cell, Kind, Place, Sort
from grader.engine.expressions import Given, Symbol
from grader.engine.forms import Block
from grader.engine.prose import Text
from grader.models.model import Skill
from grader.models.parts.arrays import flat, vector_cells
from grader.models.parts.clustering.spec import ClusteringSpec
from grader.models.parts.distances import DISTANCE, D
from grader.models.parts.points import counter
from grader.models.parts.rounds import AS_MANY_ROUNDS, round_axis, stop_cell

M = Symbol("m", key="m")
ASSIGNMENTS = Skill("assignments", Text("Assignments"), 20)
STOPPING = Skill("stopping", Text("Stopping"), 5)
STOP = stop_cell(STOPPING.name)

_DISTANCE_WORDS = ("distance", "dist", "odległość", "расстояние", "jarak")
_CLUSTER_WORDS = (
    *("assignment", "assigned to", "assigned cluster", "belongs to", "goes to cluster", "group"),
    *("skupienie", "klaster", "grupa", "кластер", "номер кластера"),
)
_CLUSTER = Kind("assignment", Text("cluster"), ASSIGNMENTS.name, Sort.DECISION)


class Layout:
    """`choices` has, for each sample, the positions of the centres that it may join."""

    def __init__(
        self,
        samples: Sequence[Sequence[Given]],
        choices: Sequence[range],
        labels: Sequence[str],
        centre: Kind,
    ) -> None:
        self.samples = samples
        self.choices = choices
        self.distances = [
            replace(cell, aliases=tuple(f"{word}{j}" for word in _DISTANCE_WORDS))
            for j, cell in enumerate(vector_cells("d", DISTANCE, D, len(labels)), 1)
        ]
        self.cluster = Cell("cluster", _CLUSTER, aliases=_CLUSTER_WORDS, labels=tuple(labels))
        self.centres = [
            vector_cells(f"m{j}", centre, M.numbered(j), len(samples[0]), _centre_names(j, label))
            for j, label in enumerate(labels, 1)
        ]

    def blocks(self, spec: ClusteringSpec) -> tuple[Block, Block]:
        rounds = round_axis(spec.rounds or spec.max_rounds, open=spec.rounds is None)
        rows = (rounds, counter(spec, len(self.samples)))
        return (
            Block(rows, [*self.distances, self.cluster], givens=self.samples, omits=self._omits),
            Block((rounds,), flat(self.centres) + [STOP] * rounds.open),
        )

    @cached_property
    def _positions(self) -> dict[Cell, int]:
        return {cell: position for position, cell in enumerate(self.distances)}

    def _omits(self, place: Place, cell: Cell) -> bool:
        choices = self.choices[int(place[1]) - 1]
        return self._positions.get(cell, choices[0]) not in choices


def _centre_names(number: int, label: str) -> tuple[str, ...]:
    words = ("c", "m", "z", "μ", "centre", "center", "centroid", "środek", "центр", "центроид")
    return tuple(f"{word}{which}" for word in words for which in (number, label))


def instructions(spec: ClusteringSpec) -> list[Text]:
    centres = Text("Below each table, write the new centres. Unchanged ones may be left out.")
    return [centres] * (spec.ask is None) + [AS_MANY_ROUNDS] * (not spec.rounds)
