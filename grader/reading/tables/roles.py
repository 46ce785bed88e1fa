"""The ways to give each of a table's columns a role of its own."""

from typing import NamedTuple

from grader.engine.forms import ASIDE
from grader.engine.prose import Text
from grader.reading.cursor import Cursor
from grader.reading.files.limits import COMPARISONS
from grader.reading.forks import Option
from grader.reading.phrases import Phrases
from grader.reading.placing import Placer
from grader.reading.tables.columns import GUESS, PASSING_OVER, ROUND, ROW, STUDENT, UNKNOWN, Columns
from grader.reading.tables.finding import Table, is_known
from grader.reading.titles import Timing

MOST_READINGS = 8
BEAM = 40
_FOR_A_TITLE, _FOR_A_WAY = 500, 10  # what these cost, in comparisons


class Role(NamedTuple):
    name: str
    timing: Timing = Timing.UNSTATED


Roles = tuple[Role, ...]


def own_roles(table: Table, phrases: Phrases) -> Roles | None:
    """If the header is that of the product's own sheet, it means what it says."""
    vocabulary = phrases.vocabulary
    axes = [vocabulary.form.title_of(axis, vocabulary.letters) for axis in vocabulary.form.axes]
    names = [title for title in table.titles[len(axes) :] if title]
    is_own = (
        vocabulary.form.is_plain
        and list(table.titles[: len(axes)]) == axes
        and vocabulary.exact.issuperset(names)
    )
    if not is_own or len(set(names)) < len(names):
        return None
    rest = (Role(title or UNKNOWN) for title in table.titles[len(axes) :])
    return (*map(Role, (ROUND, ROW)[: len(axes)]), *rest)


def readings(table: Table, cursor: Cursor, placer: Placer, phrases: Phrases) -> list[Option[Roles]]:
    """The likeliest ways to give each column a role of its own."""
    ranked: list[tuple[float, Roles]] = [(0, ())]
    placer.tally.count(COMPARISONS, _FOR_A_TITLE * len(table.titles) + len(table.titles) ** 2)
    columns = Columns(table, cursor, placer, phrases)
    order = {name: rank for rank, name in enumerate(phrases.vocabulary.cells)}
    for options in columns.options():
        placer.tally.count(
            COMPARISONS, len(ranked) * len(options) * (_FOR_A_WAY + len(ranked[0][1]))
        )
        extended = [
            (cost + each.cost + _disorder(roles, each.name, order), (*roles, role))
            for cost, roles in ranked
            for each in options
            if (role := Role(each.name, each.timing)) not in roles or each.name in (ASIDE, UNKNOWN)
        ]
        ranked = sorted(extended, key=lambda way: way[0])[:BEAM]
    best = ranked[0][0]
    close = [
        (cost - best, roles) for cost, roles in ranked[:MOST_READINGS] if cost - best < GUESS + 1
    ]
    # The columns that only a guess would name may just as well be something else altogether.
    first = close[0][1]
    guessed = [
        r.name in order and not is_known(t, phrases)
        for t, r in zip(table.titles, first, strict=True)
    ]
    unguessed = tuple(Role(UNKNOWN) if g else role for g, role in zip(guessed, first, strict=True))
    if all(roles != unguessed for _, roles in close):
        close.insert(1, (PASSING_OVER - GUESS, unguessed))
    return [Option(cost, roles, described(table, roles)) for cost, roles in close]


def described(table: Table, roles: Roles) -> Text:
    words = {ROUND: Text("the round"), ROW: Text("the row"), STUDENT: Text("the student")}
    timings = {
        Timing.OLD: Text("{name} before the step"),
        Timing.CHANGE: Text("the change of {name}"),
    }
    told: list[object] = []
    for index, (title, (name, timing)) in enumerate(zip(table.titles, roles, strict=True)):
        meaning: object = Text("not used") if name in (ASIDE, UNKNOWN) else words.get(name, name)
        if timing in timings:
            meaning = Text(timings[timing].message, name=name)
        if title == name:
            told.append(meaning)
        elif title or name not in (ASIDE, UNKNOWN):
            shown = title[:30] or f"#{index + 1}"
            told.append(Text("{title} → {meaning}", title=shown, meaning=meaning))
    return Text("the columns as: {columns}", columns=told)


def _disorder(earlier: Roles, name: str, order: dict[str, int]) -> float:
    """People keep to the order of the calculation, which settles what is otherwise a tie."""
    return (
        sum(order.get(role.name, -1) > order[name] for role in earlier) / 20 if name in order else 0
    )
