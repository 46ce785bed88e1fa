"""A model's form as fields to fill in. It is made from the form alone, never from the key."""

from collections.abc import Callable, Iterator, Mapping

from django.http import QueryDict
from markupsafe import Markup

from grader.engine.answers import Answer
from grader.engine.events import Cell, place_id, spelled
from grader.engine.forms import Extent, Loop, last_turns, split_id
from grader.engine.prose import Shown, Text, some_of
from grader.reading.work import read_mapping
from grader.rendering import extents
from grader.rendering.grids import Entry, Grid, grids
from grader.rendering.places import place_name
from grader.rendering.sheets import meaning
from grader.rendering.working import shown
from grader.rendering.writer import Writer
from grader.specs.exercise import Exercise

PREFIX = "v:"
SHOWN = "shown:"  # a hidden field, with the value that the page was sent with
FIRST_ROWS = 5  # of an open loop that is one table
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
    return max((loop.axis.count for loop in exercise.form.open_loops), default=0)


def rounds_shown(exercise: Exercise, wanted: int, answers: Mapping[str, object]) -> int:
    """How many turns each open loop has on the form. The student adds to all of them at once."""
    form = exercise.form
    tables = [loop for loop in form.open_loops if loop.is_innermost]
    # A list of sets, such as the candidates of one level, seldom has a single row.
    lists_sets = any(cell.is_set for loop in tables for b in loop.blocks for cell in b.cells)
    least = FIRST_ROWS if lists_sets or len(tables) == len(form.open_loops) else 1
    written = (turn.number for turn in form.turns_in(answers) if turn.axis.open)
    return min(most_rounds(exercise), max(least, wanted, *written))


def addable(exercise: Exercise, rounds: int) -> list[Text]:
    """What a further turn is called, in each open loop that may have one."""
    loops = (loop for loop in exercise.form.open_loops if loop.axis.count > rounds)
    names = map(_turn_name, loops)
    return list({(name.message, *name.arguments.values()): name for name in names}.values())


def _turn_name(loop: Loop) -> Text:
    """A letter alone would say too little on a button."""
    if isinstance(loop.axis.heading, Text):
        return loop.axis.heading
    return Text("Row") if loop.is_innermost else Text("Round")


def added_place(exercise: Exercise, rounds: int) -> str:
    """How the ids begin in the first loop's newest turn."""
    loops = [loop for loop in exercise.form.open_loops if loop.axis.count >= rounds]
    outer = loops[0].place[:-1] if loops else ()
    return ".".join([*(part if isinstance(part, str) else "1" for part in outer), str(rounds)])


def _extent(rounds: int) -> Extent:
    return extents.up_to(lambda _: rounds)


def asked_ids(exercise: Exercise, rounds: int) -> Iterator[str]:
    for place, block in exercise.form.places(_extent(rounds)):
        ids = ((cell, place_id(place, cell.name)) for cell in block.cells_at(place))
        yield from (id for cell, id in ids if exercise.asks(cell, id))


def empty_ids(exercise: Exercise, answers: Mapping[str, object]) -> list[str]:
    """The empty fields, but not those after the last worked turn of an open loop."""
    form = exercise.form
    last = last_turns(form.turns_in(answers))
    return [
        id
        for id in asked_ids(exercise, rounds_shown(exercise, 1, answers))
        if id not in answers
        and all(
            turn.number <= last.get((turn.axis, turn.outer), 1)
            for turn in form.turns_of(id)
            if turn.axis.open
        )
    ]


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
        "{name}: {value}", name=place_name(exercise.form, *split_id(id)), value=meaning(cell)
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

    return list(grids(exercise.form, _extent(rounds), fill))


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

    # A small file can name thousands of rounds, and each would be a table.
    extent = extents.of_ids(exercise.form, answers, past_the_limit=False)
    return list(grids(exercise.form, extent, fill))
