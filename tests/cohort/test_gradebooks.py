"""The gradebook comes back as it was saved, or is refused with a reason."""

import csv
import io
from pathlib import Path
from random import Random

import pytest

from grader.cohort.spliced_csv import records, spliced
from tests.cohort import classroom
from tests.cohort.classroom import as_json, read_csv, with_slips, write_csv, write_zip

POLISH = (
    "Identyfikator;Imię i nazwisko;E-mail;Status;Ocena;Maksymalna ocena;"
    "Ocena może być zmieniona;A;B;Komentarz zwrotny"
)
RUSSIAN = (
    "Идентификатор;Полное имя;Почта;Статус;Оценка;Максимальная оценка;"
    "Оценка может быть изменена;А;Б;Отзыв в виде комментария"
)
GERMAN = "ID;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung;Änderbar;A;B;Feedback"


@pytest.fixture
def rows(course):
    for each in course.people:
        each.name = f"Simulated {'abcdef'[each.number]}"
    course.people[0].files = {"a.json": as_json(with_slips(course.exercise, 1, 1))}
    write_zip("in.zip", classroom.moodle_files(course.people))
    return classroom.moodle_rows(course.people)


@pytest.mark.parametrize(
    ("header", "word", "encoding", "start", "options"),
    [
        (POLISH, "Uczestnik", "cp1250", "Wynik: 19,", []),
        (RUSSIAN, "Участник", "cp1251", "Результат: 19,", []),
        (RUSSIAN, "Участник", "utf-16", "Результат: 19,", []),
        (GERMAN, "Teilnehmer/in", "cp1252", "", ["--grade-column", "bewertung"]),
    ],
)
def test_its_language_encoding_and_decimal_mark_are_kept(
    course, rows, header, word, encoding, start, options
):
    rows[0] = header.split(";")
    for row in rows[1:]:
        row[0], row[5] = row[0].replace("Participant ", word), "20,00"
    write_csv("Grades.csv", rows, encoding, delimiter=";")
    assert course.mark_again(*options).exit_code == 0
    after = read_csv("out/Grades.csv", encoding, delimiter=";")
    assert (after[1][4][:3], after[2][4], after[1][9][: len(start)]) == ("19,", "20,00", start)
    assert [row[:4] + row[5:9] for row in after] == [row[:4] + row[5:9] for row in rows]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text,
        lambda text: text.replace("\r\n", "\r").rstrip(),
        lambda text: "sep=,\r\nGrades, winter\r\n\r\n" + text + ",,,\r\nTotal,6\r\n",
        lambda text: text.replace(",-,\r\n", "\r\n").replace("20.00", "20"),
        lambda text: text.replace("Submitted", '"Submitted\r\n""late"", or not"'),
    ],
)
def test_no_other_byte_changes(course, rows, save):
    rows = [row[:9] + [""] * (row is not rows[0]) + ["Notes"] * (row is rows[0]) for row in rows]
    text = save(write_csv(Path("Grades.csv"), rows).read_bytes().decode("utf-8-sig"))
    Path("Grades.csv").write_bytes(text.encode())
    course.mark_again()
    after = Path("out/Grades.csv").read_bytes().decode()
    assert after.count(",20.00,20") == 5
    assert after.replace(",20.00,20", ",,20").replace(",19.90,20", ",,20") == text


@pytest.mark.parametrize(
    ("row", "column", "cell", "words"),
    [
        (0, 4, "Points", "Grades.csv:1: no column is for the grade"),
        (0, 3, "Grade", "more than one column 'Grade'"),
        (2, 5, "1,000", "Grades.csv:3: '1,000' is no clear maximum"),
        (2, 5, "", "Grades.csv:3: the grade has no maximum"),
        (2, 0, "Participant 7000", "Grades.csv:3: the id '7000' of line 2 is repeated"),
    ],
)
def test_what_is_unclear_is_refused(course, rows, row, column, cell, words):
    rows[row][column] = cell
    write_csv("Grades.csv", rows)
    done = course.mark_again()
    assert (done.exit_code, words in done.stderr, Path("out").exists()) == (1, True, False)


def test_a_locked_or_excused_grade_is_never_replaced(course, rows):
    rows[2][6], rows[3][4] = "No", "EX"
    write_csv("Grades.csv", rows)
    course.mark_again("--replace-grades")
    assert course.grades[1:4] == ["", "EX", "20.00"]


def test_canvas_asks_which_assignment_it_is(course):
    rows = classroom.canvas_rows(course.people)
    rows[0][6] = "Sheet 3 (42)"
    write_zip("in.zip", classroom.canvas_files(course.people))
    write_csv("Grades.csv", rows)
    assert "--grade-column. It has: 'Quiz (41)', 'Sheet 3 (42)'" in course.mark_again().stderr
    for name in ("sheet 3", "42", "Sheet 3 (42)"):
        assert course.mark_again("--grade-column", name).exit_code == 0
        assert read_csv("out/Grades.csv")[3][5:7] == ["4.50", "20.00"]


def test_lab_1_2_is_not_lab_12_and_the_column_is_named(course):
    course.use(title="Lab 1.2")
    rows = classroom.canvas_rows(course.people)
    rows[0][5:7] = "Lab 12 (41)", "lab 1-2 (42)"
    write_zip("in.zip", classroom.canvas_files(course.people))
    write_csv("Grades.csv", rows)
    assert "Grades filled in: 6, under 'lab 1-2 (42)'." in course.mark_again().stdout


@pytest.mark.parametrize(
    ("option", "value", "words"),
    [("--out-of", 10, "maximum here is '20.00'"), ("--comment-column", "Grade", "of their own")],
)
def test_an_option_that_contradicts_the_file_is_refused(course, option, value, words):
    done = course.mark(option, value)
    assert (done.exit_code, words in done.stderr, Path("out").exists()) == (1, True, False)


@pytest.mark.parametrize(("word", "no"), [("Participant", "Non"), ("参加者", "no")])
def test_a_worksheet_with_no_known_title_needs_only_the_grades_column(course, rows, word, no):
    rows[0] = [f"Titre {letter}" for letter in "abcdefghij"]
    for row in rows[1:]:
        row[0] = row[0].replace("Participant ", word)
    rows[2][6] = no
    write_csv("Grades.csv", rows, delimiter=";")
    del course.people[5]
    write_zip("in.zip", classroom.moodle_files(course.people))
    course.mark_again("--grade-column", "Titre e")
    assert [row[4] for row in read_csv("out/Grades.csv", delimiter=";")[2:4]] == ["", "20.00"]
    assert "Simulated f" in course.report


def test_an_anonymous_worksheets_status_is_no_name(course, rows):
    rows[0] = GERMAN.split(";")
    write_csv(
        "Grades.csv", [[row[0].replace("Participant ", "Teilnehmer/in"), *row[3:]] for row in rows]
    )
    assert "Marked: 6." in course.mark_again("--grade-column", "Bewertung").stdout


def test_an_assignment_without_a_maximum_does_not_give_way_to_another(course):
    rows = classroom.canvas_rows(course.people)
    rows[2][6] = ""
    write_zip("in.zip", classroom.canvas_files(course.people))
    write_csv("Grades.csv", rows)
    assert "Grades.csv:3: the grade has no maximum" in course.mark_again().stderr


def test_any_table_with_names_will_do_but_namesakes_need_an_id(course):
    people = course.people
    people[1].name = people[2].name = people[0].name
    people[1].files = {"a.json": as_json(with_slips(course.exercise, 0, 0), student="1")}
    write_zip("in.zip", classroom.moodle_files(people))
    table = [[*each.name.split(), each.number, "-"] for each in people]
    write_csv("Grades.csv", [["First name", "Surname", "ID number", "Homework (Real)"], *table])
    course.mark_again("--grade-column", "Homework (Real)", "--out-of", "7,5")
    assert [row[3] for row in read_csv("out/Grades.csv")[1:5]] == ["-", "7.50", "-", "7.50"]


def test_splicing_agrees_with_the_csv_module():
    rng = Random(7)
    for _ in range(300):
        separator = rng.choice(",;\t")
        rows = [
            [
                "x",
                *(
                    "".join(rng.choices('a,;\t"\n ż', k=rng.randint(0, 4)))
                    for _ in range(rng.randint(0, 4))
                ),
            ]
            for _ in range(3)
        ]
        dialect = {
            "delimiter": separator,
            "quoting": rng.choice((csv.QUOTE_MINIMAL, csv.QUOTE_ALL)),
        }
        csv.writer(out := io.StringIO(), **dialect).writerows(rows)
        found = list(records(out.getvalue(), separator))
        assert [each.cells for each in found] == rows
        text = spliced(out.getvalue(), separator, [(found[1], {2: 'n;"e",w', 4: "5"})])
        rows[1] += [""] * (5 - len(rows[1]))
        rows[1][2], rows[1][4] = 'n;"e",w', "5"
        assert list(csv.reader(io.StringIO(text, newline=""), delimiter=separator)) == rows


def test_another_column_may_show_the_decimal_mark(course):
    rows = classroom.canvas_rows(course.people)
    rows[2][5:7] = "5", "20"
    classroom.write_zip("in.zip", classroom.canvas_files(course.people))
    write_csv("Grades.csv", rows, delimiter=";")
    course.mark_again()
    assert read_csv("out/Grades.csv", delimiter=";")[3][5:7] == ["4.50", "20.00"]
