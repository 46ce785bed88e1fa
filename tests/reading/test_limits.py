"""What is counted in a hand-in, and that the limits leave room for real work."""

import io
import json
import random
import struct
import zipfile
from datetime import date, time
from itertools import product

import openpyxl
import pytest

import grader
from grader.cohort.rosters import MAX_STUDENTS, read_roster
from grader.reading.files import limits
from grader.reading.files.limits import Limit, RefusedError, Tally
from grader.reading.opened import Files, open_all
from grader.reading.work import read_mapping, reader_of
from tests.reading.large import (
    START,
    by_id,
    docx,
    hand_in,
    paragraph,
    with_parts,
    workbook,
    working,
)
from tests.reading.saving import ods, xlsx
from tests.sheets import ANSWERS, lecture

RIGHT = (ANSWERS / "right.csv").read_bytes()


def opened_alone(name, data):
    return open_all([(name, data)], "en")[0]


def refusals(files):
    """Of opening the files, and of reading them once."""
    work = Files(open_all(files.items(), "pl"))
    try:
        reader_of(lecture(), work, "pl")({})
    except grader.InputError as error:
        return [problem.message for problem in error.problems]
    return [problem.message for problem in work.problems]


def test_the_shares_of_several_limits_add_up():
    apples, pears, tally = Limit(10, "apples"), Limit(100, "pears"), Tally()
    tally.count(apples, 5)
    with pytest.raises(RefusedError, match="too many pears"):
        tally.count(pears, 60)
    tally.count(pears, 50)  # what was refused is not counted
    assert tally.used == 1
    with pytest.raises(RefusedError, match="past the limit of 10 apples"):
        tally.count(apples, 6)


@pytest.mark.parametrize(
    ("shape", "count", "words"),
    [
        ("docx, empty paragraphs", 3_000_000, "320,000 tags"),
        ("docx, empty tables", 210_000, "paragraphs, cells"),
        ("docx, unknown tags", 60_000, "damaged"),
        ("docx, nested tags", 2_000, None),
        ("txt, worked lines", 14_000, "400,000 characters"),
        ("txt, worked lines", 2_000, "80,000 characters"),
        ("txt, one line of digits", 9_000, "80,000 characters"),
        ("txt, one line of digits", 8_000, None),
        ("txt, continued lines", 2_000, "80,000 characters"),
        ("txt, one name", 3_000, "comparisons"),
        ("csv, numbers", 20_000, "filled cells"),
        ("csv, numbers", 4_000, "25,000 values"),
        ("csv, many columns", 1_500, "comparisons"),
        ("csv, small tables", 400, "comparisons"),
        ("xlsx, far cells", 200, "cells"),
        ("html, attributes", 260_000, "250,000 spaces"),
        ("html, open tags", 5_000, "400,000 characters"),
        ("json, lists", 40_000, "60,000 values"),
        ("json, working", 1_500, "80,000 characters"),
    ],
)
def test_each_kind_of_size_has_its_limit(shape, count, words):
    found = refusals(hand_in(shape, count))
    assert [words in each for each in found] == [True] if words else not found, found


def test_the_files_of_a_hand_in_share_the_limits():
    files = {f"{n}.txt": b"This line is no work at all.\n" * (1000 + n) for n in range(3)}
    assert [refusals({name: data}) for name, data in files.items()] == [[], [], []]
    opened = open_all([*files.items(), ("right.csv", RIGHT)], "pl")
    assert [file.source for file in opened if file.problem] == ["2.txt"]


def test_a_large_file_beside_the_work_does_not_cost_the_mark(tmp_path):
    (tmp_path / "data.csv").write_bytes(hand_in("csv, numbers", 20_000)["a.csv"])
    result = grader.grade(lecture(), [tmp_path / "data.csv", ANSWERS / "right.csv"])
    assert (result.status, result.score) == ("graded", 1)


def test_past_the_limit_a_typed_value_is_unreadable_and_none_is_dropped():
    typed = by_id(200, lambda rng: working(rng, 40))
    answers = read_mapping(lecture(), typed, "pl").answers
    read = [answer.text for answer in answers.values() if answer.value is not None]
    assert answers.keys() == typed.keys()
    assert limits.CHARACTERS.most - 200 < sum(map(len, read)) <= limits.CHARACTERS.most


def with_false_size(data):
    """Its last part claims to unpack into 100 bytes."""
    at = data.rindex(b"PK\x01\x02") + 24
    return data[:at] + struct.pack("<I", 100) + data[at + 4 :]


def packed_by_bzip2(data):
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_BZIP2) as new,
    ):
        for name in old.namelist():
            new.writestr(name, old.read(name))
    return out.getvalue()


def declaring(declaration, encoding="utf-8"):
    def change(xml):
        return f"<!DOCTYPE a [{declaration}]>{xml}".encode(encoding)

    return with_parts(docx(START), {"word/document.xml": change})


def many_sheets_in_one_part():
    more = "".join(f'<sheet name="{n}" r:id="rId1" xmlns:r="urn:r"/>' for n in range(99))
    change = {"xl/workbook.xml": lambda xml: xml.replace("</sheets>", f"{more}</sheets>")}
    return with_parts(workbook(after=f"<a>{' ' * 2_000_000}</a>"), change)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda: with_false_size(docx(START + " " * 10_000_000)), "damaged"),
        (lambda: packed_by_bzip2(docx(START)), "damaged"),
        (lambda: declaring('<!ENTITY b "c">', "utf-16"), "damaged"),
        (lambda: declaring('<!ATTLIST w:p b CDATA "c">'), "damaged"),
        (lambda: docx(f'{START}<a xmlns="{"u" * 300}"/>'), "damaged"),
        (lambda: docx("<w:p/>" * 900_000, part="word/photo.png"), "320,000 tags"),
        (lambda: docx(START) + b"PK\x01\x02" * 2_001, "2,000 parts"),
        (many_sheets_in_one_part, "unpacked bytes"),
    ],
    ids=range(8),
)
def test_an_office_file_cannot_hide_its_size(content, words):
    assert words in opened_alone("a.docx", content()).problem.message


def test_what_holds_no_work_is_not_counted():
    unused = {"word/styles.xml": lambda _: "<a/>" * 1_000_000, "word/media/a.png": lambda _: "a"}
    opened = opened_alone("a.docx", with_parts(docx(paragraph("s = 8")), unused)).content
    assert ([row.text for row in opened.rows], opened.pictures) == (["s = 8"], 1)


def test_a_table_inside_a_cell_is_not_visited_again():
    cell = "<table:table><table:table-row><table:table-cell><text:p>1</text:p>{}"
    nested = cell.format("") * 50 + "</table:table-cell></table:table-row></table:table>" * 50
    row = f"<table:table-row><table:table-cell>{nested}</table:table-cell></table:table-row>"
    assert len(opened_alone("a.ods", ods([["s", "8"]], row)).content.rows) == 1


def test_a_workbooks_cells_are_those_that_openpyxl_wrote():
    rng, book = random.Random(1), openpyxl.Workbook()
    kinds = {
        7: "7", -0.1 - 0.2: "-0.3", 1e-7: "1e-07", 10**15 + 1: "1000000000000001", True: "True",
        " ż <a> ": "ż <a>", "=1/3": "=1/3", date(2027, 1, 2): "2027-01-02", time(1, 2): "01:02:00",
    }  # fmt: skip
    written = {(rng.randint(1, 60), rng.randint(1, 40)): rng.choice([*kinds]) for _ in range(200)}
    for (line, column), value in written.items():
        book.active.cell(line, column, value)
    hidden = book.create_sheet()
    hidden["A1"], hidden.sheet_state = 1, "hidden"
    book.save(out := io.BytesIO())
    rows = opened_alone("a.xlsx", out.getvalue()).content.rows
    read = {(row.line, n): text for row in rows for n, text in enumerate(row.cells, 1) if text}
    assert read == {at: kinds[value] for at, value in written.items()}


def test_a_formula_that_was_filled_down_is_shown_as_in_its_own_cell():
    first = '<row r="2"><c r="A2"><f t="shared" si="0">B2+1</f><v>3</v></c></row>'
    later = '<row r="3"><c r="A3"><f t="shared" si="0"/><v>4</v></c></row>'
    _, *rows = opened_alone("a.xlsx", workbook(first + later)).content.rows
    assert [(row.cells[0], row.cells[0].formula) for row in rows] == [
        ("3", "=B2+1"),
        ("4", "=B3+1"),
    ]


def test_a_workbook_for_a_thousand_epochs_is_read(graded):
    spec = {
        "model": "perceptron",
        "samples": [{"x": [1, 1], "target": 1}, {"x": [3, 2], "target": -1}] * 2,
        "weights": [2, 3],
        "stop": {"max_epochs": 1000},
    }
    exercise = grader.loads(json.dumps(spec))
    result = graded(grader.sheet(exercise, "xlsx"), "a.xlsx", exercise)
    assert (result.status, result.score) == ("graded", 0)


def test_a_roster_of_the_largest_class_is_opened(tmp_path):
    rows = [[f"s{n}", f"Simulated Student {n}", f"s{n}@example.edu"] for n in range(MAX_STUDENTS)]
    (path := tmp_path / "a.xlsx").write_bytes(xlsx([["id", "name", "email"], *rows]))
    assert len(read_roster(str(path), None, "en")) == MAX_STUDENTS


@pytest.mark.parametrize(
    ("rows", "columns"),
    [([1], [16_384]), ([1], range(1, 16_385)), (range(1, 300), [16_384]), ([1_048_576], [1])],
)
def test_empty_cells_with_a_colour_take_no_room(rows, columns):
    book = openpyxl.Workbook()
    book.active.append(["t", "s"])
    book.active.append([1, 8])
    yellow = openpyxl.styles.PatternFill("solid", fgColor="FFFF00")
    for row, column in product(rows, columns):
        book.active.cell(row, column).fill = yellow
    book.save(data := io.BytesIO())
    (opened,) = open_all([("a.xlsx", data.getvalue())], "en")
    assert [row.cells for row in opened.content.rows] == [["t", "s"], ["1", "8"]]
