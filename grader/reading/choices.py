"""Finds which options a student picked for an exam's question. It never sees which are right."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from grader.engine import reasons
from grader.engine.answers import Picked
from grader.reading.document import Document, Row
from grader.reading.files.trees import Keyed, values_in
from grader.reading.heads import TASK_HEADING, rows_by_task, task_of_key, text_of
from grader.reading.opened import Files
from grader.specs.choices import ALPHABETS, Choice, wording_of

LONGEST = 2_000  # characters of an answer
LONGEST_LETTER = len("(b)")
_WORD = r"(?:answers?|ans|odpowied(?:ź|z|zi)|odp|ответы?|отв)"
_LABEL = re.compile(rf"(?i)\s*{_WORD}\b\.?\s*(?:[:=,;]+|[-–—](?=\s))?\s*")
_LABEL_WITH_A_COLON = re.compile(rf"(?i)\s*{_WORD}\.?\s*:")
_OPTION = re.compile(r"(?is)\s*([a-hа-з])\)\s*(.*)")
_NOTHING = re.compile(r"[\s_….\-–—~]*|null")
_AFTER_A_NUMBER = re.compile(r"\s*(?:[.:);]|[-–—](?=\s))?,?\s*")
_POINTS = re.compile(r"(?i) · [^\W\d_]+: .*|\(\s*[\d.,]+\s*(?:p|б)\w*\.?\s*\)")
_BETWEEN = re.compile(r"[,;+&]|\s(?:and|i|oraz|и)\s")
_LETTERS_ALONE = re.compile(r"(?:\(?[^\W\d_][).]?(?:\s+|$))+")

_UNANSWERED = Picked(frozenset())
_NOT_FOUND = Picked(None, review_reasons=[reasons.CHOICE_NOT_FOUND])


def picked_in(
    work: Mapping[str, Any] | Files, task: int, choice: Choice, question: Sequence[str], lang: str
) -> Picked:
    """`question` has its words in each language, which a student may have copied."""
    if isinstance(work, Mapping):
        answers = work["answers"] if isinstance(work.get("answers"), Mapping) else work
        found = list(_by_id([(key, _as_text(value)) for key, value in answers.items()], task))
    elif own := [text for key, text in work.corrections.items() if task_of_key(key) == task]:
        found = list(own)
    else:
        found = list(_in_files(work, task, choice, question))
    read = [_read(text, choice, lang) for text in found if text is not None]
    written = [each for each in read if each.options != frozenset()]
    if not written:
        return _NOT_FOUND if None in found or not found else _UNANSWERED
    if len({each.options for each in written}) == 1:
        return written[0]
    return _unclear("; ".join(each.text for each in written))


def _in_files(
    work: Files, task: int, choice: Choice, question: Sequence[str]
) -> Iterator[str | None]:
    """What each place has as the answer. None is a place that may hold one that cannot be read."""
    for file in work.files:
        if isinstance(file.content, Keyed):
            yield from _in_a_tree(file.content, task)
        elif isinstance(file.content, Document):
            runs = _runs_of_task(file.content, task)
            yield from (_under_a_heading(run, choice, question) for run in runs)
            if file.content.pictures or (file.content.rows and not rows_by_task(file.content)):
                yield None
        else:
            yield None


def _runs_of_task(document: Document, task: int) -> list[list[Row]]:
    """The rows under each of the task's headings, after a row with the rest of that heading."""
    runs: list[list[Row]] = []
    own: list[Row] = []
    for row in document.rows:
        if heading := TASK_HEADING.match(text_of(row)):
            own = [Row(row.line, _line(row).partition(heading[1])[2])]
            runs += [own] * (int(heading[1]) == task)
        else:
            own.append(row)
    return runs


def _in_a_tree(file: Keyed, task: int) -> Iterator[str | None]:
    entries = file.tree.pairs() if file.tree.is_mapping else ()
    answers = [node for key, node in entries if (key.text or "").strip().lower() == "answers"]
    if not answers or any(node.children and not node.is_mapping for node in answers):
        yield None
        return
    pairs = [
        (key.text, "{…}" if value.is_mapping else "; ".join(values_in(value)))
        for node in answers
        for key, value in node.pairs()
    ]
    yield from _by_id(pairs, task)


def _by_id(pairs: Sequence[tuple[object, str]], task: int) -> Iterator[str | None]:
    yield ""
    for key, text in pairs:
        if task_of_key(key) == task:
            yield text
        elif task_of_key(key) is None and key not in ("student", "variant"):
            yield None


def _as_text(value: object) -> str:
    if isinstance(value, list | tuple | set | frozenset):
        return "; ".join(map(str, value))
    return "" if value is None else str(value)


def _under_a_heading(run: Sequence[Row], choice: Choice, question: Sequence[str]) -> str | None:
    """The first row is the rest of the heading. The printed question and options are no answer."""
    rest, *lines = map(_line, run)
    rest = _AFTER_A_NUMBER.sub("", _POINTS.sub("", rest), count=1)
    listed = _printed_options(lines, len(choice.options))
    if listed:
        above = [line for line in lines[: listed[0]] if _LABEL_WITH_A_COLON.match(line)]
        own = [*above, *lines[listed[-1] + 1 :]]
    else:
        own = lines
    copied = {wording_of(line) for text in question for line in (text, *text.splitlines())}
    own = [line for line in (rest, *own) if wording_of(line) not in copied or _is_short(line)]
    first, *more = [line for line in own if not _is_an_empty_label(line)] or [""]
    label = _LABEL.match(first)
    answer = "; ".join(
        [first[label.end() :] if label and not choice.worded(first) else first, *more]
    )
    if answer or not listed:
        return answer
    # Bold type or a colour in the list cannot be seen, so only an empty box means no answer.
    has_a_box = any(row.cells and _LABEL.match(_line(row)) for row in run[listed[-1] + 2 :])
    options = [_OPTION.fullmatch(line) for line in lines[listed[0] : listed[-1] + 1]]
    is_untouched = all(each and i in choice.worded(each[2]) for i, each in enumerate(options))
    return "" if has_a_box and is_untouched else None


def _is_short(line: str) -> bool:
    """So short that it may be an answer, though the question has the same line."""
    return len(line.strip()) <= LONGEST_LETTER


def _is_an_empty_label(line: str) -> bool:
    label = _LABEL.match(line)
    return not line.strip() or bool(label and _NOTHING.fullmatch(line[label.end() :]))


def _line(row: Row) -> str:
    """A merged cell may repeat its text."""
    cells = row.cells if len(set(row.cells)) > 1 else row.cells[:1]
    is_a_table = bool(cells) and (not row.text or "|" in row.text)
    return (", ".join(filter(None, cells)) if is_a_table else row.text)[: LONGEST + 1]


def _printed_options(lines: Sequence[str], count: int) -> list[int]:
    """Where the last whole list of options stands. The question may have a list of its own."""
    whole: list[int] = []
    found: list[int] = []
    for index, line in enumerate(lines):
        option = _OPTION.fullmatch(line)
        place = max(each.find(option[1].lower()) for each in ALPHABETS) if option else None
        if place == 0:
            found = [index]
        elif place == len(found):
            found = [*found, index]
        if len(found) == count:
            whole, found = found, []
    return whole


def _read(text: str, choice: Choice, language: str) -> Picked:
    """The text must name its options in one way only."""
    if len(text) > LONGEST:
        return _unclear(text)
    ways = {frozenset([each]) for each in choice.meant_by(text, language)}
    if not ways and _NOTHING.fullmatch(text):
        return _UNANSWERED
    if not ways or choice.is_multiple:
        meant = [choice.meant_by(part, language) for part in _parts(text, choice, language)]
        several = frozenset(option for each in meant for option in each)
        is_clear = all(len(each) == 1 for each in meant) and len(several) == len(meant)
        if is_clear and (len(several) == 1 or (several and choice.is_multiple)):
            ways.add(several)
    return Picked(ways.pop(), text) if len(ways) == 1 else _unclear(text)


def _parts(text: str, choice: Choice, language: str) -> Iterator[str]:
    """Of a list such as `a, c`, `[a; c]`, `a) c)`, `a and c` or `ac`."""
    bare = text.strip()
    bare = bare[1:-1] if bare[:1] + bare[-1:] in ("[]", "{}") else bare
    for part in filter(None, map(str.strip, _BETWEEN.split(bare))):
        is_run_together = part.isalpha() and list(part) == sorted(set(part))  # unlike most words
        if choice.meant_by(part, language):
            yield part
        elif _LETTERS_ALONE.fullmatch(part):
            yield from part.split()
        else:
            yield from part if is_run_together else [part]


def _unclear(text: str) -> Picked:
    return Picked(None, text, [reasons.CHOICE_UNCLEAR.about(text=text[:60])])
