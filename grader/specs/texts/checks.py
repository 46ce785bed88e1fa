"""Checks the author's texts in a spec that is being loaded, and reads their images."""

from collections.abc import Iterator, Mapping
from copy import copy
from pathlib import PurePath

from pydantic import BaseModel

from grader.engine.expressions import KeyPath
from grader.engine.images import Figure
from grader.engine.numbers import Number, spell
from grader.errors import Grouped, Message, Problem
from grader.models.spec import OwnText, Spec
from grader.specs.exam import Exam
from grader.specs.exercise import Exercise
from grader.specs.images import pixels_in, read_figure
from grader.specs.texts import TextError
from grader.specs.texts.givens import given_named, with_givens
from grader.specs.texts.spans import QUOTE, Span, spans_in
from grader.specs.validation import Document, label

MAX_SPANS = 500  # in one text
MAX_FIGURE_BYTES = 5_000_000  # in one spec, with an image counted each time that it is shown
LEAST_WIDTH, MOST_WIDTH = 10, 700  # in pixels
# Specs from before formulas and images have these texts, with any dollars in them, and must open.
_ONLY_WARNED_OF = ("statement", "question")


def check_texts(document: Document, spec: BaseModel) -> None:
    """Gives each text its figures and warnings, and reports the errors."""
    room = MAX_FIGURE_BYTES
    givens = spec if isinstance(spec, Spec) else None
    for path, text in _texts_in(spec, ()):
        if path[0] not in document.data:
            continue  # it is from a model's own file, and was checked there
        figures: dict[str, Figure] = {}
        warnings: list[Problem] = []
        for index, span in enumerate(spans_in(text)):
            try:
                if index == MAX_SPANS:
                    raise TextError(
                        Message(
                            "a text may have {most} formulas and images; shorten it", most=MAX_SPANS
                        )
                    )
                if span.kind == "image":
                    figures[span.body] = figure = _figure(document.folder, span, room)
                    room -= len(figure.image.data)
                else:
                    _check(span, givens)
            except TextError as error:
                problem = _problem(document, path, text, span, str(error))
                is_old = path[-2] in _ONLY_WARNED_OF and not QUOTE.search(text)
                (warnings if is_old else document.problems).append(problem)
            if index == MAX_SPANS or document.is_full:
                break
        text.figures, text.warnings = figures, warnings


def warnings_of(subject: Exercise | Exam) -> list[Problem]:
    """What cannot be set in a statement or a question, and so is printed as it was typed."""
    exercises = [task.exercise for task in subject.every_task] if isinstance(subject, Exam) else []
    owners = (each for each in (subject, *exercises) if each)
    texts = (text for each in owners for _, text in _texts_in(each.spec, ()))
    return list(dict.fromkeys(warning for text in texts for warning in text.warnings))


def _texts_in(value: object, path: KeyPath) -> Iterator[tuple[KeyPath, OwnText]]:
    if isinstance(value, OwnText):
        yield path, value
    elif isinstance(value, BaseModel):
        for key in sorted(value.model_fields_set):
            yield from _texts_in(getattr(value, key), (*path, key))
    elif isinstance(value, Mapping):
        for key, each in value.items():
            yield from _texts_in(each, (*path, key))
    elif isinstance(value, list) and value and not isinstance(value[0], Number):
        for index, each in enumerate(value):
            yield from _texts_in(each, (*path, index))


def _check(span: Span, spec: Spec | None) -> None:
    from grader.specs.texts import formulas  # most specs have none

    if span.kind == "given":
        given_named(spec, span.body)
    elif span.body == r"\given":
        raise TextError(Message("name the given in braces, as in \\given{learning_rate}"))
    elif span.kind != "command":
        formulas.check_source(span.body)
        formulas.parsed(with_givens(span.body, spec, spell, ","), display=span.kind == "display")
    elif formulas.is_command(span.body):
        raise TextError(Message("this is outside any formula; put the formula between two $ signs"))


def _figure(folder: PurePath | None, span: Span, room: int) -> Figure:
    if span.width is not None and not LEAST_WIDTH <= (pixels_in(span.width) or 0) <= MOST_WIDTH:
        raise TextError(Message("write its width from 0.5cm to 18cm, as in {width=6cm}"))
    figure = read_figure(folder, span.body)
    if len(figure.image.data) > room:
        raise TextError(
            Message(
                "the images have more than {most} bytes; make them smaller",
                most=Grouped(MAX_FIGURE_BYTES),
            )
        )
    return figure


def _problem(document: Document, path: KeyPath, text: str, span: Span, cause: str) -> Problem:
    typed = " ".join("".join(filter(_is_shown, text[span.start : span.end])).split())
    excerpt = typed if len(typed) <= 40 else f"{typed[:39]}…"
    # A text without translations stands directly under its key.
    at = path[:-1] if isinstance(document.value_at(path[:-1]), str) else path
    line = text.count("\n", 0, span.start) + 1
    aside = copy(document)
    aside.problems = []
    aside.report(
        (*at, f"line {line}"),
        Message("{at}: {excerpt}: {cause}", at=label(at), excerpt=excerpt, cause=cause),
        named=False,
    )
    return aside.problems[0]


def _is_shown(character: str) -> bool:
    return character.isprintable() or character in "\n\t"
