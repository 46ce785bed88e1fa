"""A model's form as fields to fill in. It is made from the form alone, never from the key."""

from collections.abc import Callable, Iterator, Mapping

from django.http import QueryDict
from markupsafe import Markup

from grader.engine.answers import Answer
from grader.engine.events import Cell, place_id, spelled
from grader.engine.forms import split_id
from grader.engine.prose import Shown, Text, some_of
from grader.reading.work import read_mapping
from grader.rendering.grids import Entry, Grid, grids
from grader.rendering.places import place_name
from grader.rendering.sheets import meaning
from grader.rendering.working import shown
from grader.rendering.writer import Writer
from grader.specs.exercise import Exercise

PREFIX = "v:"
SHOWN = "shown:"  # a hidden field, with the value that the page was sent with
MAX_TYPED = 300  # characters in one value
_INPUT = Markup(
    '<input type="text" name="{name}" value="{value}" maxlength="{most}" aria-label="{label}" '
    'autocomplete="off" autocapitalize="off" spellcheck="false" '
    'enterkeyhint="next"{more}>'
)
_SELECT = Markup(
    '<select name="{name}" aria-label="{label}" autocomplete="off"{more}>{options}</select>'
)
_OPTION = Markup('<option value="{}"{}>{}</option>')


def note_id(id: str) -> str:
    return f"note-{id.encode().hex()}"


def most_rounds(exercise: Exercise) -> int:
    axis = exercise.form.round_axis
    return axis.count if axis else 0


def rounds_shown(exercise: Exercise, wanted: int, answers: Mapping[str, object]) -> int:
    """Where the work decides how many there are, the student adds them."""
    axis = exercise.form.round_axis
    if axis is None or not axis.open:
        return most_rounds(exercise)
    heads = (split_id(id)[0][:1] for id in answers)
    return min(
        axis.count, max(1, wanted, *(n for head in heads for n in head if isinstance(n, int)))
    )


def asked_ids(exercise: Exercise, rounds: int) -> Iterator[str]:
    for place, block in exercise.form.places():
        if isinstance(place[0], str) or place[0] <= rounds:
            ids = ((cell, place_id(place, cell.name)) for cell in block.cells_at(place))
            yield from (id for cell, id in ids if exercise.asks(cell, id))


def typed_in(posted: QueryDict, exercise: Exercise) -> dict[str, str]:
    """The values of the form's own fields, and of no others."""
    own = {
        name.removeprefix(PREFIX): str(posted[name]).strip()[:MAX_TYPED]
        for name in posted
        if name.startswith(PREFIX)
    }
    return on_form(exercise, {id: own[id] for id in own if len(id) < 80 and id.isascii()})


def changes_in(posted: QueryDict, exercise: Exercise) -> dict[str, str]:
    """The values that were changed on the page. The others may be older than the stored draft.

    Without a script a browser posts every field. The script posts only the changed ones.
    """
    typed = typed_in(posted, exercise)
    if "only_changes" in posted:
        return typed
    return {id: text for id, text in typed.items() if text != posted.get(SHOWN + id, "")}


def overwritten(
    posted: QueryDict, changes: Mapping[str, str], draft: Mapping[str, str]
) -> dict[str, str]:
    """The values of the draft that these changes replace, and that their page never showed."""
    if "only_changes" in posted:
        return {}
    stored = {id: draft[id] for id in changes if id in draft}
    return {
        id: text for id, text in stored.items() if text not in (changes[id], posted.get(SHOWN + id))
    }


def listed(values: Mapping[str, str]) -> object:
    return some_of(f"{id} = {text}" for id, text in values.items())


def on_form(exercise: Exercise, values: Mapping[str, str]) -> dict[str, str]:
    """After a regrade, a draft may have values that no field shows any more."""
    ids = asked_ids(exercise, rounds_shown(exercise, 1, values))
    return {id: values[id] for id in ids if id in values}


def name_of(exercise: Exercise, cell: Cell, id: str) -> Text:
    return Text(
        "{name}: {value}", name=place_name(exercise.form, split_id(id)[0]), value=meaning(cell)
    )


def field(plain: Writer, cell: Cell, id: str, value: str, more: Markup) -> Markup:
    """`plain` writes the words that a screen reader says for it."""
    label = str(plain.write(name_of(plain.exercise, cell, id)))
    common = {"name": PREFIX + id, "label": label, "more": more}
    if not cell.labels or cell.is_set:
        return _INPUT.format(value=value, most=MAX_TYPED, **common)
    options = (
        _OPTION.format(each, " selected" * (each == value), str(plain.write(Shown(each))))
        for each in dict.fromkeys(("", *cell.labels, value))
    )
    return _SELECT.format(options=Markup().join(options), **common)


def form_grids(
    writer: Writer, rounds: int, draft: Mapping[str, str], note: Callable[[str], Markup]
) -> list[Grid]:
    exercise, plain, entries = writer.exercise, writer.plain(), dict[str, Entry]()

    def fill(cell: Cell, id: str) -> Entry | None:
        if id not in entries and exercise.asks(cell, id):
            more = Markup(' aria-describedby="{}"{}').format(
                note_id(id), " data-again" * bool(cell.again)
            )
            entries[id] = Entry(field(plain, cell, id, draft.get(id, ""), more) + note(id), "entry")
        return entries.get(id)

    return list(grids(exercise.form, range(1, rounds + 1), fill))


def read(exercise: Exercise, draft: Mapping[str, str], language: str) -> Mapping[str, Answer]:
    return read_mapping(exercise, {"answers": draft}, language).answers


def as_read(cell: Cell, answer: Answer) -> object:
    if answer.value is None:
        return answer.text
    return shown(cell, answer.value) if isinstance(answer.value, str | tuple) else answer.value


def as_typed(answer: Answer) -> str:
    """So that the form reads it as the file was read."""
    value = answer.text if answer.value is None else spelled(answer.value)
    return (value if isinstance(value, str) else f"[{'; '.join(value)}]")[:MAX_TYPED]


def read_grids(exercise: Exercise, answers: Mapping[str, Answer]) -> list[Grid]:
    """The work as it was read, with no verdict."""

    def fill(cell: Cell, id: str) -> Entry | None:
        if (answer := answers.get(id)) is None:
            return Entry(style="unasked") if exercise.asks(cell, id) else None
        is_read = answer.value is not None
        return Entry(
            as_read(cell, answer), "value" if is_read else "unreadable", "?" * (not is_read)
        )

    heads = {split_id(id)[0][0] for id in answers}
    # A small file can name thousands of rounds, and each would be a table.
    rounds = sorted(n for n in heads if isinstance(n, int))[: most_rounds(exercise)]
    return list(grids(exercise.form, rounds, fill))
