"""The table of a model's ids, from the forms of its exercises."""

from dataclasses import dataclass, field
from itertools import count

from grader.engine.decisions import NO, YES
from grader.engine.events import Sort, place_id
from grader.engine.prose import Text
from tests.manual.markdown import code, table

MOST_NAMES_SHOWN = 2


@dataclass
class Row:
    """One kind of value at one place. `families` has the names by their stem: w1 and w2 by w."""

    place: tuple
    counters: str
    cells: list = field(default_factory=list)
    families: dict = field(default_factory=dict)

    def add(self, cells):
        """The first form that has a family gives its names, so they are those of one exercise."""
        self.cells += cells
        own = {}
        for cell in cells:
            own.setdefault(cell.name.rstrip("0123456789_"), []).append(cell.name)
        self.families |= {stem: names for stem, names in own.items() if stem not in self.families}

    @property
    def ids(self):
        shown = []
        for names in self.families.values():
            first = sorted(names, key=lambda name: (len(name), name))[:MOST_NAMES_SHOWN]
            shown += [code(place_id(self.place, name)) for name in first]
            shown += ["…"] * (len(names) > len(first))
        return ", ".join(shown)

    @property
    def remarks(self):
        cell, asked = self.cells[0], {each.kind.asked for each in self.cells}
        holds = {
            f"`{YES}` or `{NO}`": cell.labels == (YES, NO) and cell.kind.sort is Sort.DECISION,
            "a set": any(each.is_set for each in self.cells),
            "right up to a non-zero factor": cell.kind.sort is Sort.EQUATION,
            "chosen by the student": cell.kind.sort is Sort.CHOICE,
            "decided by the marker": cell.kind.sort is Sort.GOAL,
            "either triangle is enough": cell.array and cell.array.symmetric,
            "not asked": asked == {False},
            "not always asked": asked == {False, True},
        }
        return [remark for remark, is_true in holds.items() if is_true]


def ids(model, exercises):
    shares = {skill.name: skill.share for skill in model.skills}
    lines, place = [], None
    for row in _rows(exercises):
        kind = row.cells[0].kind
        where = f"{row.counters}: " if row.counters and row.place != place else ""
        remarks = f" ({'; '.join(row.remarks)})" if row.remarks else ""
        value = where + _caption(kind) + remarks
        skill = code(kind.skill) if kind.skill else "none"
        if kind.skill in shares:
            skill += f" ({shares.pop(kind.skill)})"
        lines.append((row.ids, value, skill))
        place = row.place
    return table(["Id", "Value", "Skill (share)"], lines)


def _rows(exercises):
    """In the order of the work. A row that only a later form has follows its neighbour there."""
    rows, order = {}, []
    for exercise in exercises:
        position = 0
        for key, cells in _kinds_of_value(exercise.form).items():
            if key not in rows:
                rows[key] = Row(*key[:2])
                order.insert(_past_its_place(order, position, key[0]), key)
            rows[key].add(cells)
            position = max(position, order.index(key) + 1)
    return [rows[key] for key in order]


def _past_its_place(order, position, place):
    """The first position from here on where a row does not part two rows of another place."""
    while 0 < position < len(order) and order[position - 1][0] == order[position][0] != place:
        position += 1
    return position


def _kinds_of_value(form):
    found = {}
    for block in form.blocks:
        place, counters = _example_place(block.place)
        for cell in block.cells:
            if not cell.name.startswith("_"):  # a step within a formula, which nobody writes
                key = place, counters, _caption(cell.kind), cell.kind.skill
                found.setdefault(key, []).append(cell)
    return found


def _caption(kind):
    """In a model written as formulas, it is the comment on the line."""
    return kind.caption.arguments.get("words", kind.caption.message)


def _example_place(nesting):
    """Such as (2, 3) and "epoch 2, sample 3". The numbers differ, to show which is which."""
    numbers, place, counters, word = count(2), [], [], "row"
    for part in nesting:
        if isinstance(part, str):
            place.append(word := part)
            continue
        place.append(next(numbers))
        names = [part.heading.message.lower()] if isinstance(part.heading, Text) else part.aliases
        counters.append(f"{names[0] if names else word} {place[-1]}")
    return tuple(place), ", ".join(counters)
