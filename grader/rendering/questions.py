"""An exam's questions: options to choose from, or room to write. A sheet never has the answer."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from grader.engine.answers import Picked
from grader.engine.prose import Table, Text
from grader.rendering import documents, texts
from grader.rendering.writer import Writer
from grader.specs.choices import Choice, letter_of
from grader.specs.exam import Exam, Task

LINES_FOR_A_POINT, LEAST_LINES, MOST_LINES = 2, 4, 20
# Options no longer than these stand in four columns, or in two.
SHORT_OPTION, MIDDLING_OPTION = 14, 36
LINE_LENGTH, MOST_UNBROKEN_LINES = 70, 20
ANSWER = Text("Answer")
_RIGHT, _WRONG = "✓", "✗"
_SCORING = Text(
    "The score is the share of the right options that were chosen, minus the share of the wrong "
    "ones, and at least 0."
)


class Option(NamedTuple):
    letter: str
    text: Markup
    sign: str = ""


def on_the_sheet(exam: Exam, task: Task, writer: Writer, heading: Text) -> str:
    if task.choice:
        box = ANSWER if exam.spec.answer_tables else None
        options, hint = _options(task.choice, writer), how_to_choose(task.choice)
        return _page(task, writer, heading, hint=hint, options=options, box=box)
    usual = min(MOST_LINES, max(LEAST_LINES, int(LINES_FOR_A_POINT * task.points)))
    lines = usual * exam.spec.answer_tables if task.keys.lines is None else task.keys.lines
    return _page(task, writer, heading, room=lines)


def answered(task: Task, writer: Writer, heading: Text, *, is_a_key: bool) -> str:
    """For the solution. A key leaves the wrong options out."""
    answer = texts.written(task.keys.answer, writer)
    if task.choice is None:
        remarks = [] if answer else [Text("A person marks this question.")]
        return _page(task, writer, heading, answer=answer, remarks=remarks)
    signs = dict.fromkeys(task.choice.correct, _RIGHT)
    options = [each for each in _options(task.choice, writer, signs) if each.sign or not is_a_key]
    remarks = [_SCORING] * task.choice.is_multiple
    return _page(task, writer, heading, options=options, answer=answer, remarks=remarks)


def marked(
    task: Task, picked: Picked | None, score: Text | None, writer: Writer, heading: Text
) -> str:
    """Without `picked`, the score is a person's."""
    choice = task.choice
    if choice is None or picked is None or picked.options is None:
        options = _options(choice, writer) if choice else []
        remarks = [
            *(picked.review_reasons if picked else ()),
            Text("A person marks this question."),
        ]
        return _page(task, writer, heading, options=options, remarks=remarks, score=score)
    signs = {index: _RIGHT if index in choice.correct else _WRONG for index in picked.options}
    own, right = (letters(each, writer.language) for each in (picked.options, choice.correct))
    told = [Text("You chose: {letters}.", letters=own) if own else Text("You chose nothing.")]
    if picked.options != choice.correct:
        told += [Text("The right answer is: {letters}.", letters=right)]
        told += [_SCORING] * choice.is_multiple
    return _page(
        task, writer, heading, options=_options(choice, writer, signs), verdict=told, score=score
    )


def counted(task: Task, picks: Sequence[Sequence[int]], writer: Writer, heading: Text) -> str:
    """For the class report: how many of the sheets chose each option."""
    assert task.choice is not None
    options = _options(task.choice, writer, dict.fromkeys(task.choice.correct, _RIGHT))
    rows: list[list[object]] = [
        [each.letter, each.text, each.sign, sum(index in own for own in picks)]
        for index, each in enumerate(options)
    ]
    rows.append(["", Text("no answer"), "", sum(not own for own in picks)])
    header = ["", Text("Option"), Text("Right answer"), Text("Sheets")]
    table = Table(Text("What the class chose"), header, rows)
    question = texts.written(task.question, writer)
    return documents.page("class/choices", writer, heading, question=question, table=table)


def typed_lines(task: Task, writer: Writer) -> list[str]:
    """The question as plain text, for a file to type in."""
    lines = [line for line in texts.written(task.question, writer).splitlines() if line.strip()]
    if task.choice:
        lines.append(writer.write(how_to_choose(task.choice)))
        options = _options(task.choice, writer)
        lines += [Markup(f"{each.letter} {' '.join(each.text.split())}") for each in options]
    return list(map(str, lines))


def how_to_choose(choice: Choice) -> Text:
    if choice.is_multiple:
        return Text(
            "Write the letters of all the right options. A wrong one takes points off this task."
        )
    return Text("Write the letter of the one right option.")


def letters(options: Iterable[int], language: str) -> str:
    return ", ".join(letter_of(index, language) for index in sorted(options))


def _options(choice: Choice, writer: Writer, signs: dict[int, str] | None = None) -> list[Option]:
    return [
        Option(
            f"{letter_of(index, writer.language)})",
            texts.written(option, writer, inline=True),
            (signs or {}).get(index, ""),
        )
        for index, option in enumerate(choice.options)
    ]


def _columns(task: Task, writer: Writer) -> int:
    options = task.choice.options if task.choice else ()
    longest = max((len(texts.in_language(each, writer)) for each in options), default=0)
    return 4 if longest <= SHORT_OPTION else 2 if longest <= MIDDLING_OPTION else 1


def _is_unbroken(task: Task, writer: Writer) -> bool:
    """A choice stays on one page with its options, unless it might not fit on any."""
    own = [texts.in_language(each, writer) for each in (task.question, *(task.keys.options or ()))]
    lines = sum(1 + len(line) // LINE_LENGTH for text in own for line in text.splitlines())
    has_figures = any("![" in text for text in own)
    return task.choice is not None and lines <= MOST_UNBROKEN_LINES and not has_figures


def _page(task: Task, writer: Writer, heading: Text, **values: object) -> str:
    empty = dict.fromkeys(("hint", "options", "box", "room", "answer", "verdict", "score"))
    return documents.page(
        "question",
        writer,
        heading,
        question=texts.written(task.question, writer),
        columns=_columns(task, writer),
        is_unbroken=_is_unbroken(task, writer),
        **{**empty, "remarks": [], **values},
    )
