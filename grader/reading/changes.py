"""A weight of which only the change is written."""

from grader.engine.answers import Answer, Spot
from grader.engine.numbers import Number, spell
from grader.engine.prose import Text
from grader.reading.cursor import START
from grader.reading.files.limits import COMPARISONS
from grader.reading.placing import BLANKS, Placer
from grader.reading.values.lists import split_list
from grader.reading.vocabulary import Slot


def add_change(placer: Placer, slot: Slot, change: str, spot: Spot, old: str = "") -> None:
    """It is added to `old` if that is written, and else to the weight's latest value."""
    slot = placer.widened(slot, change)
    entries = slot.singles
    changes, olds = _entries(change, len(entries)), _entries(old, len(entries))
    for index, entry in enumerate(entries):
        assert entry.cell is not None
        step = placer.read(changes[index] if changes else change, entry.cell)
        before = placer.number(olds[index]).value if olds else _latest(placer, entry.cell.name)
        if isinstance(before, Number) and isinstance(step.value, Number):
            step = Answer(f"{spell(before)} + ({step.text})", before + step.value)
        elif step.value is not None:
            step = Answer(step.text, None, problem=Text("the value that it changes is not known"))
        placer.keep(entry, step, spot)


def _latest(placer: Placer, name: str) -> object:
    """The newest value of a weight on the sheet, or else its initial one."""
    answers = placer.sheet.answers
    ending = f".{name}"
    newest_first = enumerate(reversed(answers))
    passed, id = next(
        ((n, id) for n, id in newest_first if id.endswith(ending)), (len(answers), "")
    )
    placer.tally.count(COMPARISONS, passed)
    if id:
        return answers[id].value
    given = placer.vocabulary.form.given_at((START,), name)
    return None if given is None else given.value


def _entries(text: str, count: int) -> list[str]:
    if text in BLANKS:
        return []
    return [text] if count == 1 else split_list(text, count) or []
