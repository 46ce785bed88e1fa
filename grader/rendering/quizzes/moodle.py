"""Moodle XML: a category for each task, and in it a Cloze question for each variant."""

import re
from base64 import b64encode
from collections.abc import Sequence
from xml.etree.ElementTree import Element
from xml.sax.saxutils import unescape

from grader.engine.expressions import Value
from grader.engine.images import detached
from grader.engine.numbers import Number, rounded
from grader.engine.precision import Precision
from grader.engine.prose import Text
from grader.errors import Message
from grader.rendering.quizzes import pages
from grader.rendering.quizzes.gaps import Gap, Options, decoys, gaps_of, refusal
from grader.rendering.quizzes.markup import QuizWriter, add, as_name, as_xml, decimal
from grader.rendering.quizzes.outline import Pool, Quiz
from grader.rendering.quizzes.spellings import label, spellings
from grader.rendering.quizzes.tolerance import Window
from grader.rendering.quizzes.weights import whole_weights
from grader.rendering.writer import Writer
from grader.specs.choices import Choice
from grader.specs.exam import Task
from grader.specs.exercise import Exercise

# PHP by default drops a form's fields after the first thousand.
MOST_GAPS = 900
MOST_MEGABYTES_OF_IMAGES = 50
LEAST_WIDTH = 4
_TEXT = re.compile("<text>([^<]*)</text>")
_SIGNS = re.compile(r"""[&<>"'{}#~\\=%]""")


def as_moodle_xml(quiz: Quiz) -> str:
    root = Element("quiz")
    for pool in quiz.pools:
        _category(root, quiz, pool)
        for task in pool.questions:
            _question(root, quiz, task)
        for index, variant in enumerate(pool.variants):
            name = as_name(quiz.title_of_variant(pool, index), quiz.writer)
            _cloze(root, name, QuizWriter(variant, quiz.language))
            _check_size_of_images(root, variant)
    return _TEXT.sub(_as_cdata, as_xml(root))


def _check_size_of_images(root: Element, variant: Exercise) -> None:
    if sum(len(file.text or "") for file in root.iter("file")) > MOST_MEGABYTES_OF_IMAGES * 10**6:
        cause = Message(
            "each variant repeats the images, and they pass {most} MB; "
            "use smaller ones, or a lower -n",
            most=MOST_MEGABYTES_OF_IMAGES,
        )
        raise refusal(variant, cause)


def _as_cdata(text: re.Match[str]) -> str:
    """Moodle drops any white space that stands between two escapes, such as &gt; and &lt;."""
    plain = unescape(text[1]).replace("]]>", "]]]]><![CDATA[>")
    return f"<text><![CDATA[{plain}]]></text>"


def _category(root: Element, quiz: Quiz, pool: Pool) -> None:
    """Its name has the points, since Moodle takes a Cloze question's mark from its weights."""
    title = quiz.title_of(pool)
    if pool.points:
        worth = Text("Points: {points}", points=pool.points)
        title = Text("{name} · {value}", name=title, value=worth)
    titles = [quiz.title, title] if pool.tasks else [title]
    path = [as_name(each, quiz.writer).replace("/", "∕") for each in titles]
    question = add(root, "question", type="category")
    add(question, "category/text", "/".join(["$course$", "top", *path]))
    _html(question, "info", quiz.description)


def _question(root: Element, quiz: Quiz, task: Task) -> None:
    question = add(root, "question", type="multichoice" if task.choice else "essay")
    add(question, "name/text", as_name(quiz.title_of_question(task), quiz.writer))
    _html(question, "questiontext", quiz.text(task.question))
    add(question, "defaultgrade", decimal(task.points))
    if answer := quiz.text(task.keys.answer):
        _html(question, "generalfeedback", answer)
    if task.choice:
        _options(question, quiz, task.choice)
        return
    add(question, "responseformat", "editor")
    if answer:
        _html(question, "graderinfo", answer)


def _options(question: Element, quiz: Quiz, choice: Choice) -> None:
    """They keep their order and letters, since one may be "both a and b"."""
    add(question, "single", "false" if choice.is_multiple else "true")
    add(question, "shuffleanswers", "0")
    add(question, "answernumbering", "abc")
    cost = Number(100 * choice.is_multiple, len(choice.options) - len(choice.correct))
    for index, option in enumerate(choice.options):
        share = Number(100, len(choice.correct)) if index in choice.correct else -cost
        # Moodle takes only the fractions on its own list, which have five decimals.
        fraction = rounded(share, Number(1, 100_000))
        _html(question, "answer", quiz.text(option, inline=True), fraction=decimal(fraction))


def _cloze(root: Element, name: str, writer: Writer) -> None:
    gaps = gaps_of(writer.exercise)
    unmarked = decoys(writer.exercise)
    if (count := len(gaps) + len(unmarked)) > MOST_GAPS:
        cause = f"it has {count:,} gaps, and the limit is {MOST_GAPS}; name fewer in 'ask'"
        raise refusal(writer.exercise, cause)
    weights, width = whole_weights(writer.exercise, gaps), _width(gaps, writer.exercise.precision)
    clozes = [f"{{{weights[gap.skill]}:{_answers(gap, writer, width)}}}" for gap in gaps]
    clozes += [f"{{0:{_decoy(offered, writer, width)}}}" for offered in unmarked.values()]
    page = pages.whole_sheet(writer, gaps, unmarked).replace("{", "&#123;")
    question = add(root, "question", type="cloze")
    add(question, "name/text", name)
    _html(question, "questiontext", pages.with_gaps(page, clozes.__getitem__))
    _html(question, "generalfeedback", pages.solution(writer))


def _html(question: Element, tag: str, html: str, **attributes: str) -> None:
    """Its images become files of the question, as Moodle's own export has them."""
    text, images = detached(html, "@@PLUGINFILE@@")
    add(field := add(question, tag, **attributes, format="html"), "text", text)
    for name, data in images.items():
        add(field, "file", b64encode(data).decode(), name=name, path="/", encoding="base64")


def _answers(gap: Gap, writer: Writer, width: int) -> str:
    accepted = gap.accepted
    if not isinstance(accepted, Options):
        right = [f"={each}" for each in _numbers(accepted, writer.exercise.precision)]
        return "NUMERICAL:" + "~".join([*right, _padding(width)])
    if not accepted.offered:
        typed = (_entities(text.replace("*", "\\*"), "&") for text in spellings(gap, writer))
        return "SHORTANSWER:" + "~".join(f"={text}" for text in typed)
    return _choice(accepted, writer)


def _decoy(offered: Sequence[Value], writer: Writer, width: int) -> str:
    """It looks like the gaps of its kind, and accepts whatever the instructions say to put."""
    if offered:
        return _choice(Options(offered, offered), writer)
    return f"NUMERICAL:=0:0~{_padding(width)}"


def _choice(accepted: Options, writer: Writer) -> str:
    """Moodle decodes an option once as it imports it, and what is left is HTML."""
    return "MULTICHOICE:" + "~".join(
        "=" * (outcome in accepted.right) + _entities(label(outcome, writer), "&amp;")
        for outcome in accepted.offered
    )


def _numbers(window: Window, precision: Precision) -> list[str]:
    """Moodle shows the first as the right answer. A tolerance is the same to both sides."""
    key, low, high = window
    if low == high:
        return [f"{decimal(key)}:0"]
    # The slack keeps the ends in, whatever floating point makes of them.
    slack = precision.unit(max(abs(low), abs(high))) / 100
    middle, radius = rounded((low + high) / 2, slack), rounded((high - low) / 2, slack) + 2 * slack
    return [f"{decimal(key)}:0"] * (middle != key) + [f"{decimal(middle)}:{decimal(radius)}"]


def _padding(width: int) -> str:
    """Moodle makes a box as wide as its longest answer. This wrong one keeps that from telling."""
    return f"%0%{'9' * width}:0"


def _width(gaps: Sequence[Gap], precision: Precision) -> int:
    windows = [gap.accepted for gap in gaps if isinstance(gap.accepted, Window)]
    answers = (answer for window in windows for answer in _numbers(window, precision))
    return max([LEAST_WIDTH, *(answer.index(":") for answer in answers)])


def _entities(text: str, ampersand: str) -> str:
    return _SIGNS.sub(lambda sign: f"{ampersand}#{ord(sign[0])};", text)
