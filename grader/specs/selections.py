"""Which of a form's values a list under `ask` names."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from grader.engine.events import Cell
from grader.engine.forms import Form, split_id

LONGEST_ENTRY = 60


class Scope(NamedTuple):
    """A place, such as the round `2`, with all inside it. Without `names`, its usual values."""

    place: str
    names: Sequence[str] = ()

    def holds(self, cell: Cell, id: str) -> bool:
        is_named = cell.name in self.names if self.names else cell.kind.asked
        return is_named and id.startswith(f"{self.place}.")


class Selection:
    """Each entry is a name (`w`), an id (`2.3.w1`), a place (`2`), or a name in a place (`2.w`)."""

    def __init__(self, entries: Iterable[str], form: Form) -> None:
        self.names: set[str] = set()
        self.ids: set[str] = set()
        self.scopes: list[Scope] = []
        known = names_in(form)
        for entry in entries:
            place, _, name = entry.rpartition(".")
            if entry in known:
                self.names.update(known[entry])
            elif form.cell_at(*split_id(entry[:LONGEST_ENTRY])):
                self.ids.add(entry)
            else:
                self.scopes.append(Scope(place, known[name]) if name in known else Scope(entry))

    def holds(self, cell: Cell, id: str) -> bool:
        if cell.name in self.names or id in self.ids:
            return True
        return bool(self.scopes) and any(scope.holds(cell, id) for scope in self.scopes)


def names_in(form: Form) -> Mapping[str, Sequence[str]]:
    """The cells that each name stands for: one, an array, or a family such as s1, s2_1, …"""
    families: dict[str, list[str]] = {}
    arrays: dict[str, list[str]] = {}
    for cell in form.cells:
        families.setdefault(cell.name.rstrip("0123456789_"), []).append(cell.name)
        if cell.array:
            arrays.setdefault(cell.array.name, []).append(cell.name)
    return families | arrays | {cell.name: [cell.name] for cell in form.cells}
