"""The questions of a Canvas quiz.

A numeric question has one gap, and groups draw independently, so checkpoints in questions of their
own would each come from another variant. With several variants, each is therefore one question
with several blanks, which Canvas compares as text. A lone variant gets numeric questions.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.engine.images import detached
from grader.engine.numbers import ZERO, Number, cut
from grader.rendering.quizzes import pages
from grader.rendering.quizzes.gaps import Gap, Options, gaps_without_clues, refusal
from grader.rendering.quizzes.markup import QuizWriter, as_name
from grader.rendering.quizzes.outline import Pool, Quiz
from grader.rendering.quizzes.spellings import can_be_listed, label, spellings
from grader.rendering.quizzes.tolerance import Window
from grader.rendering.quizzes.weights import checkpoints
from grader.rendering.writer import Writer
from grader.specs.exam import Task

MOST_CHECKPOINTS = 10
MULTIPLE_CHOICE = "multiple_answers_question"
USUAL_POINTS = Number(10)
# Canvas replaces a longer text with an apology as it imports it. Its parser may add a little.
LONGEST_TEXT = 16 * 1024 - 500
# Canvas removes a data address, so images are files of the package.
IMAGES = "images"
IMAGES_ADDRESS = f"%24IMS-CC-FILEBASE%24/{IMAGES}"

Blank = Sequence[tuple[str, bool]]  # each answer, and whether it is right


class Item(NamedTuple):
    """`kind` is Canvas's name for the type of question."""

    kind: str
    title: str
    text: str
    points: Number
    feedback: str = ""
    blanks: Sequence[Blank] = ()
    window: Window | None = None
    options: Blank = ()  # of an exam's question, in HTML


def blank_name(index: int) -> str:
    return f"gap{index + 1}"


def items_of(quiz: Quiz, pool: Pool) -> list[Item]:
    points, title = pool.points or USUAL_POINTS, as_name(quiz.title_of(pool), quiz.writer)
    writers = [QuizWriter(variant, quiz.language) for variant in pool.variants]
    if pool.size == 1 and writers:
        return list(_one_by_one(title, writers[0], points))
    return [
        _all_in_one(as_name(quiz.title_of_variant(pool, index), writer), writer, points)
        for index, writer in enumerate(writers)
    ] + [_question(quiz, task) for task in pool.questions]


def _question(quiz: Quiz, task: Task) -> Item:
    title = as_name(quiz.title_of_question(task), quiz.writer)
    text, answer = _text(quiz.text(task.question), quiz.writer), quiz.text(task.keys.answer)
    if (choice := task.choice) is None:
        return Item("essay_question", title, text, task.points, answer)
    kind = MULTIPLE_CHOICE if choice.is_multiple else "multiple_choice_question"
    options = [
        (quiz.text(option, inline=True), index in choice.correct)
        for index, option in enumerate(choice.options)
    ]
    return Item(kind, title, text, task.points, answer, options=options)


def _all_in_one(title: str, writer: Writer, points: Number) -> Item:
    exercise = writer.exercise
    listed = [gap for gap in gaps_without_clues(exercise) if can_be_listed(gap, exercise.precision)]
    if not listed:
        cause = "rounding allows too many answers to list for Canvas's blanks"
        raise refusal(exercise, f"{cause}; use -n 1, or add earlier values to 'ask'")
    gaps = checkpoints(exercise, listed, MOST_CHECKPOINTS)
    text = _text(pages.checkpoint_list(writer, gaps), writer)
    blanks = [_blank(gap, writer) for gap in gaps]
    kind = "fill_in_multiple_blanks_question"
    return Item(kind, title, text, points, pages.solution(writer), blanks)


def _one_by_one(title: str, writer: Writer, points: Number) -> Iterator[Item]:
    """The task, and then its checkpoints. The last has the solution, and the odd points."""
    gaps = checkpoints(writer.exercise, gaps_without_clues(writer.exercise), MOST_CHECKPOINTS)
    yield Item("text_only_question", title, _text(pages.task_alone(writer, gaps), writer), ZERO)
    each = cut(points / len(gaps), Number(1, 100))
    *items, last = (
        _checkpoint(f"{title} ({number})", gap, writer, each) for number, gap in enumerate(gaps, 1)
    )
    yield from items
    yield last._replace(points=points - each * len(items), feedback=pages.solution(writer))


def _checkpoint(title: str, gap: Gap, writer: Writer, points: Number) -> Item:
    text, accepted = _text(pages.checkpoint(writer, gap), writer), gap.accepted
    if not isinstance(accepted, Options):
        return Item("numerical_question", title, text, points, window=accepted)
    if not accepted.offered:
        blank = _blank(gap, writer)
        return Item("fill_in_multiple_blanks_question", title, text, points, blanks=[blank])
    # Unlike a multiple-choice question, a drop-down list may have several right answers.
    options = [(label(each, writer), each in accepted.right) for each in accepted.offered]
    return Item("multiple_dropdowns_question", title, text, points, blanks=[options])


def _blank(gap: Gap, writer: Writer) -> Blank:
    return [(text, True) for text in spellings(gap, writer)]


def _text(page: str, writer: Writer) -> str:
    # Canvas decodes entities before it looks for blanks, so a word joiner must disarm them.
    text = pages.with_gaps(page.replace("[gap", "[\u2060gap"), lambda i: f"[{blank_name(i)}]")
    if (length := len(detached(text, IMAGES_ADDRESS)[0])) > LONGEST_TEXT:
        cause = f"a question's text has {length:,} characters, and Canvas takes {LONGEST_TEXT:,}"
        raise refusal(writer.exercise, f"{cause}; shorten the statement, or use fewer givens")
    return text
