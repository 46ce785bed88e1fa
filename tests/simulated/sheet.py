"""What a simulated student wrote, and the parts of it that they hand in."""

from dataclasses import dataclass, field
from fractions import Fraction

from tests.simulated.rounding import as_text
from tests.simulated.task import Task


@dataclass
class Cell:
    id: str
    value: Fraction | int | str  # as written
    full: Fraction | int | str  # as on the calculator, before rounding or a slip
    decision: bool = False
    copied: bool = False  # a weight to which nothing was added
    shows: frozenset = frozenset()  # the wrong rules that visibly changed this value

    @property
    def name(self):
        return self.id.rpartition(".")[2]

    @property
    def place(self):
        return self.id.rpartition(".")[0]

    @property
    def epoch(self):
        first = self.id.partition(".")[0]
        return int(first) if first.isdigit() else None

    @property
    def in_step(self):
        return self.epoch is not None and "." in self.place


@dataclass
class Work:
    task: Task
    cells: dict[str, Cell] = field(default_factory=dict)
    epochs: int = 0

    def answers(self, leave_out=(), ask=None):
        """{id: text}. `leave_out` may hold "unchanged", "stop" and "final"; `ask` is a spec's."""

        def is_written(cell):
            if ask is not None and cell.name not in ask and cell.id not in ask:
                return False
            kind = "unchanged" if cell.copied else "final" if cell.place == "final" else cell.name
            return kind not in leave_out

        return {at: as_text(cell.value) for at, cell in self.cells.items() if is_written(cell)}

    def update_steps(self):
        """The steps in which some weight moved."""
        return _steps(
            cell
            for cell in self.cells.values()
            if cell.name in self.task.weights and not cell.copied
        )

    def steps_showing(self, rule, key):
        """The key's steps in which the rule visibly changed a value.

        A number that happens to equal the key's is never wrong, so it shows nothing.
        """
        return _steps(
            cell
            for at, cell in self.cells.items()
            if rule in cell.shows
            and at in key.cells
            and (cell.decision or cell.value != key.cells[at].value)
        )


def _steps(cells):
    return list(dict.fromkeys(cell.place for cell in cells if cell.in_step))
