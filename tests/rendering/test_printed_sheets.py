"""How a PDF sheet is arranged. Sizes are read from the lines that the PDF draws."""

import io
import json

import pytest
from pypdf import PdfReader

import grader
from grader.rendering import sheets
from grader.rendering.pdf.layouts import SheetLayout
from grader.rendering.pdf.shelves import Gaps, Shape, Shelf, Stack, flowed
from grader.rendering.pdf.tiles import Named, Ruled
from grader.rendering.writer import Writer
from grader.specs.loading import bundled
from tests.rendering.test_pdf import text, texts
from tests.sheets import LECTURE, exercise, key, lecture

MEANS = {
    "model": "kmeans",
    "samples": [[1, 2], [1, 4], [4, 3], [8, 6], [10, 7], [9, 11]],
    "centres": [[1, 2], [4, 3]],
    "decimals": 2,
}
TASKS = [LECTURE | {"epochs": 1, "language": "en"}, "id3/root", MEANS]


def exam(**keys):
    tasks = [{"spec": spec, "points": 5} for spec in TASKS]
    return grader.loads(json.dumps({"tasks": tasks, "variants": {"seed": "s"}, **keys}))


def strokes(pdf):
    """For each page, where its lines are."""
    found = []
    for page in PdfReader(io.BytesIO(pdf)).pages:
        found.append(own := [])

        def note(operator, operands, matrix, _, own=own):
            if operator in (b"m", b"l", b"re"):
                own.append([round(float(each), 1) for each in (*operands, *matrix[4:])])

        page.extract_text(visitor_operand_before=note)
    return found


def boxes(shape):
    """Each box's id and width."""
    content = shape.content
    if isinstance(content, Stack):
        return [box for each in content.shelves for box in boxes(each)]
    if isinstance(content, Shelf):
        taken = sum(each.width for each in content.shapes) + content.gap * (len(content.shapes) - 1)
        assert taken <= content.room + 0.1 <= 176.2
        return [box for each in content.shapes for box in boxes(each)]
    if isinstance(content, Ruled):
        cells = [each for row in content.rows for each in zip(row, content.widths, strict=True)]
    elif isinstance(content, Named):
        rows = content.field.rows
        cells = [(each, content.entries_width / len(row)) for row in rows for each in row]
    else:
        cells = []
    return [(entry.content.id, width) for entry, width in cells if entry.style == "blank"]


def boxes_of(subject, lang="en"):
    layout = SheetLayout(Writer(subject, "pdf", lang), subject)
    return boxes(layout.answers(sheets.printed_grids(subject, compact=True)))


@pytest.mark.parametrize("lang", ["en", "pl", "ru"])
def test_a_closed_book_exam_of_three_tasks_takes_one_leaf(lang):
    student = grader.variant(exam(closed_book=True), "s01")
    assert len(texts(grader.sheet(student, "pdf", lang))) == 2


@pytest.mark.parametrize("subject", [exam(), lecture(variants={"seed": "s"})])
def test_every_variant_has_its_lines_in_the_same_places(subject):
    first, *others = (grader.sheet(grader.variant(subject, f"s{n}"), "pdf") for n in range(4))
    assert len(strokes(first)[0]) > 100
    for other in others:
        assert text(other) != text(first)
        assert strokes(other) == strokes(first)


def test_the_tables_do_not_show_how_many_rounds_the_work_takes():
    short, long = exercise(MEANS, centres=[[1, 2], [8, 6]]), exercise(MEANS)
    assert len(key(short)) < len(key(long))
    assert strokes(grader.sheet(short, "pdf")) == strokes(grader.sheet(long, "pdf"))


@pytest.mark.parametrize(
    ("keys", "last"),
    [({}, 4), ({"look": {"rounds": 6}}, 6), ({"look": {"rounds": 6}, "max_rounds": 5}, 5)],
)
def test_the_author_may_choose_the_number_of_empty_rounds(keys, last):
    printed = text(grader.sheet(exercise(MEANS, **keys), "pdf"))
    assert f"Round {last}" in printed and f"Round {last + 1}" not in printed


def test_rounds_side_by_side_do_not_repeat_the_samples():
    samples = [[1, 2], [1, 4], [4, 3], [8, 6], [10, 7], [9, 737]]
    assert text(grader.sheet(exercise(MEANS, samples=samples), "pdf")).count("737") == 1


@pytest.mark.parametrize("name", bundled())
def test_each_asked_value_has_one_box_within_the_line(name):
    subject = grader.load(name)
    if not hasattr(subject, "form"):
        pytest.skip("an exam has no form of its own")
    found = boxes_of(subject, "ru")
    ids = [id for id, _ in found]
    assert len(ids) == len(set(ids)) and set(key(subject)) <= set(ids)
    numbers = {each.id for each in subject.key.events if each.line.cell.kind.is_number}
    assert all(width >= (14 if id in numbers else 11) for id, width in found)


def test_a_table_wider_than_the_page_goes_on_below_with_boxes_as_large():
    row = list(range(1, 21))
    samples = [{"x": row, "target": 1}, {"x": [-n for n in row], "target": -1}]
    found = dict(boxes_of(lecture(samples=samples, weights=row, epochs=1)))
    assert all(found[f"1.{t}.w{n}"] >= 14 for t in (1, 2) for n in row)


def test_a_matrix_wider_than_the_page_goes_on_below():
    wide = grader.loads(
        json.dumps({"model": "convolution", "input": [[1] * 16] * 2, "kernel": [[1]]})
    )
    assert len(boxes_of(wide)) == 32
    assert "(9–16)" in text(grader.sheet(wide, "pdf"))


def test_a_heading_never_ends_a_page():
    """The words above the tasks grow by a few lines at a time, and push each heading down."""
    for lines in range(0, 36, 4):
        sheet = grader.sheet(exam(statement="word\n\n" * lines or "word"), "pdf", "en")
        for page in texts(sheet):
            end = page.rpartition("Exam ·")[0].strip()
            assert not end.endswith(("Points: 5", "Travel.", "centres.", "page.", "only one."))
            assert not end.endswith(("Round 1", "Round 3", "Node 1", "Rules", "Examples"))


def test_a_short_task_stays_on_one_page_if_the_exam_is_no_longer_for_it():
    tasks = [{"spec": "id3/root", "points": 5}]
    paper = grader.loads(json.dumps({"tasks": tasks, "statement": "word\n\n" * 30}))
    first, second = texts(grader.sheet(paper, "pdf", "en"))
    assert "Task 1" not in first and "Task 1" in second and "Node 1" in second


def test_a_sheet_is_set_tighter_only_if_that_saves_a_page():
    def type_size(lines):
        sizes = []
        pdf = grader.sheet(lecture(epochs=1, statement="word\n\n" * lines), "pdf")
        (page,) = PdfReader(io.BytesIO(pdf)).pages
        page.extract_text(visitor_text=lambda words, *rest: sizes.append((words.strip(), rest[3])))
        return dict(sizes)["word"]

    assert (type_size(1), type_size(24)) == (10, 9)


def test_shapes_share_a_shelf_where_that_is_lower():
    narrow_or_low = [Shape(40, 30), Shape(100, 12)]
    beside = flowed([[Shape(60, 30)], narrow_or_low], 104, Gaps(4, 2))
    below = flowed([[Shape(60, 30)], narrow_or_low], 103, Gaps(4, 2))
    assert [(each.width, each.height) for each in (beside, below)] == [(104, 30), (100, 44)]
