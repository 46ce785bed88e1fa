import re

import openpyxl
import pytest

from grader.cohort.file_names import safe_names
from grader.cohort.rosters import MAX_STUDENTS, Student, read_roster
from grader.errors import InputError


@pytest.fixture
def read(tmp_path):
    def read(text, id_column=None, language="en", encoding="utf-8", name="roster.csv"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_roster(str(tmp_path / name), id_column, language)

    return read


@pytest.mark.parametrize(
    ("text", "id", "name"),
    [
        ("id,name\n007,Ann Lee", "007", "Ann Lee"),
        ('id,name\n"12,000",Ann', "12000", "Ann"),
        ("id;name\n12\xa0345,00;Ann", "12345", "Ann"),
        ("ID\ns1", "s1", ""),
        ("id,name\n12345.0,Ann\nid,name\n", "12345", "Ann"),
        ("Name,Surname,Student No.\nAnn,Lee,5", "5", "Ann Lee"),
        ("First name,Last name,ID number,Email address\nAnn,Lee,,a@x.pl", "a@x.pl", "Ann Lee"),
        ("Identifier,Full name,Grade\nParticipant 12,Ann Lee,", "Participant 12", "Ann Lee"),
        (
            "Student,ID,SIS User ID,SIS Login ID,Quiz (7)\n,,,,Manual Posting\n"
            '    Points Possible,,,,10\n"Lee, Ann",41,s9,alee,\n"Student, Test",42,,f3a,',
            "s9",
            "Lee, Ann",
        ),
        ("os_id;nazwisko;imie;imie2;nr_albumu\n9;Żółć;Łucja;Ewa;3001", "3001", "Łucja Żółć"),
        (
            "Ведомость\nСтудент;очно\n\n№;Фамилия;Имя;Отчество;№ зачетной книжки\n"
            "1;Петров;Иван;Ильич;21-04\n2;;;;",
            "21-04",
            "Иван Ильич Петров",
        ),
    ],
)
def test_exports(read, text, id, name):
    assert read(text) == [Student(id, name)]


def test_a_windows_file(read):
    text = "Lp.\tNazwisko i imię\tNr indeksu\r\n1\tŻółć Łucja\t12\r\n"
    assert read(text, None, "pl", "cp1250", "lista.txt") == [Student("12", "Żółć Łucja")]


def test_a_workbook_with_a_sheet_for_each_group(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    for group, id in (("A", 12345.0), ("B", 7)):
        sheet = book.create_sheet(group)
        for row in (["Group", group], [], [None, "ФИО", "Шифр"], [None, "Иван Петров", id]):
            sheet.append(row)
    book.save(tmp_path / "r.xlsx")
    assert [s.id for s in read_roster(str(tmp_path / "r.xlsx"), None, "ru")] == ["12345", "7"]


def test_the_id_column_may_be_named(read):
    assert read("Who,Code\nAnn,7", "code") == [Student("7", "Ann")]


@pytest.mark.parametrize(
    ("text", "id_column", "message"),
    [
        ("Code,Name\n7,Ann", None, "--id-column. The columns are: 'Code', 'Name'"),
        ("Album,Indeks,Name\n7,8,Ann", None, "--id-column"),
        ("7,Ann\n8,Bob", None, "header row"),
        ("id,name\n7,Ann", "code", "no column 'code'"),
        ("id,name\ns7,Ann\n\nS7,Bob", None, ":4: row 4 repeats the id 'S7' of row 2"),
        ("id,name\n7,Ann\n,Bob", None, ":3: row 3 has no id for 'Bob'"),
        ("id,name\n7,Ann\nTotal: 1", None, "row 3 has no name"),
        ("id;name\n1,23457E+11;Ann", None, "enter it as text"),
        ("id,a,b\n1,2,3", None, "no column has the names"),
        ("id,name\n", None, "no students"),
        ("", None, "empty; save the roster"),
        ("%PDF-1.4", None, "CSV or xlsx"),
    ],
)
def test_refusals(read, text, id_column, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(text, id_column)


def test_the_limit(read):
    text = "id,name\n" + "".join(f"{n},Ann\n" for n in range(MAX_STUDENTS))
    assert len(read(text)) == MAX_STUDENTS
    with pytest.raises(InputError, match="5,000"):
        read(text + "x,Bob")


def test_file_names_are_safe_and_distinct():
    names = ["Łucja Żółć", "Иван Петров", "../x", "CON", "con", "nul.txt", "=1+1", "", "я" * 300]
    students = [Student(id, name) for name in [*names, '#panic("x")'] for id in ("a", "A", "?")]
    stems = safe_names(students)
    assert stems[0] == "Łucja-Żółć_a"
    assert len({stem.casefold() for stem in stems}) == len(students)
    for stem in stems:
        assert re.fullmatch(r"\w[\w-]*", stem)
        assert len(stem.encode()) < 120
        assert stem.upper() != "CON"
