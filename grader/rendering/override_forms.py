"""Adds an entry to fill in to the overrides file, for each sheet that needs a person."""

import json
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.cohort.overrides import ACCEPT, entries_in
from grader.cohort.summaries import Member
from grader.engine.numbers import Number, rounded, spell
from grader.engine.prose import Text
from grader.rendering.any_documents import host
from grader.rendering.writer import Writer
from grader.specs.exam import Exam
from grader.specs.exercise import Exercise

WIDTH = 96
MOST_VALUES = 20
_ENTRY = re.compile(r'(?m)^".*(?:\n(?:[ \t#].*|\r|))*')
_AS_WRITTEN = re.compile(r' *(?:(?:out_of|work): \S+|[^\s#:]+:(?: "")?)?(?:(?:^| +)#.*)?')
_HELP = {
    "values": Text("values that were misread, by id; the sheet is then marked again"),
    "tasks": Text("the points for an exam's tasks, by number"),
    "mark": Text("points, a percentage such as 80%, or “accept” for the provisional score"),
    "comment": Text("a comment for the student, in quotes"),
    "ignore": Text("the names of files that are not to be marked"),
    "student": Text("whose work it is: an id or a name, or for a group a list of them"),
    "work": Text("identifies the files, so that a mark is not given to a later hand-in"),
}


class Form(NamedTuple):
    member: Member
    digest: str
    is_undecided: bool


def with_forms(
    text: str, forms: Sequence[Form], subject: Exercise | Exam, out_of: Number, language: str
) -> str:
    """Whatever the instructor wrote stays. A blank entry that is out of date is written anew."""
    writer = Writer(host(subject), "text", language)
    lines = {form.member.key: list(_entry(form, subject, out_of, writer)) for form in forms}
    text = _without_outdated(text, {own[0]: own for own in lines.values()})
    head, there = "" if text.strip() else "\n".join([*_head(writer), ""]), entries_in(text)
    entries = [
        "\n".join(["", *own, ""])
        for key, own in lines.items()
        if there is not None and key not in there
    ]
    longer = "".join([text, "\n" * bool(entries and text and text[-1] != "\n"), head, *entries])
    # Nothing can be added to a file that has been rewritten in braces.
    return longer if entries_in(longer) is not None else text


def _without_outdated(text: str, wanted: Mapping[str, Sequence[str]]) -> str:
    """Such an entry becomes a comment, since it may have notes. `wanted` is by the first line."""

    def kept(entry: re.Match[str]) -> str:
        lines = [line.rstrip() for line in entry[0].splitlines()]
        is_current = {*wanted.get(lines[0], ())} <= {*lines}
        is_filled_in = not all(map(_AS_WRITTEN.fullmatch, lines[1:]))
        return (
            entry[0] if is_current or is_filled_in else re.sub(r"(?m)^(?=[^\r\n])", "# ", entry[0])
        )

    return _ENTRY.sub(kept, text)


def _head(writer: Writer) -> Iterator[str]:
    told = Text(
        "Fill in what you need, and run the same command again. You may add an entry for any "
        "student, under their id."
    )
    yield from _comment(str(writer.write(told)), "")
    yield from (f"#   {key + ':':<9}{writer.write(meaning)}" for key, meaning in _HELP.items())


def _entry(form: Form, subject: Exercise | Exam, out_of: Number, writer: Writer) -> Iterator[str]:
    summary = form.member.summary
    assert summary is not None
    yield f"{_quoted(form.member.key)}:"
    for reason in summary.reasons:
        yield from _comment(reason)
    if summary.unclear:
        yield "  values:"
    for id, text in list(summary.unclear.items())[:MOST_VALUES]:
        yield f"    {id}:   # {_printable(text)[:60]}"
    if isinstance(subject, Exam) and summary.open_tasks:
        yield "  tasks:"
        for place in summary.open_tasks if summary.has_work else summary.points:
            remark = f"0 … {spell(subject.task_at(place).points)}"
            if subject.spec.shuffle and (own := summary.at(place)):
                where = Text("task {number} on this sheet", number=own.number)
                remark += f"; {writer.write(where)}"
            yield f"    {subject.label_of(place)}:   # {remark}"
    elif summary.score is None:
        yield "  mark:"
    else:
        yield f"  mark:   # {ACCEPT} = {spell(rounded(summary.score * out_of, Number(1, 100)))}"
    yield f"  out_of: {spell(out_of)}"
    yield from ["  student:"] * form.is_undecided
    yield '  comment: ""'
    yield f"  work: {form.digest}"


def _comment(text: str, indent: str = "  ") -> list[str]:
    return [f"{indent}# {line}" for line in textwrap.wrap(_printable(text), WIDTH)]


def _printable(text: str) -> str:
    """A student's text must not break out of its comment."""
    return "".join(each if each.isprintable() else " " for each in text)


def _quoted(key: str) -> str:
    escaped = json.dumps(key, ensure_ascii=False)
    return "".join(each if each.isprintable() else f"\\U{ord(each):08x}" for each in escaped)
