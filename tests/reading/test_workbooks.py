"""The workbook that students fill in, and what spreadsheets do to it."""

import datetime
import io
import shutil
import subprocess
import zipfile

import openpyxl
import pytest
import xlsxwriter

import grader
from tests.filling import fill_workbook
from tests.reading.saving import ods
from tests.sheets import as_json, key, lecture, marked

SLIP = key(lecture()) | {"2.3.s": "-6", "1.1.s": "16/2"}


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
@pytest.mark.parametrize("suffix", ["xlsx", "ods", "csv"])
def test_it_reads_back_after_libreoffice_has_saved_it(tmp_path, suffix):
    (path := tmp_path / "a.xlsx").write_bytes(
        grader.sheet(grader.variant(lecture(), "007"), "xlsx")
    )
    fill_workbook(lecture(), path, SLIP)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [
        "soffice",
        profile,
        "--headless",
        "--convert-to",
        suffix,
        "--outdir",
        tmp_path / "saved",
    ]
    subprocess.run([*command, path], check=True, capture_output=True, timeout=120)
    result = grader.grade(lecture(), tmp_path / "saved" / f"a.{suffix}")
    assert (result.status, result.student, marked(result, "wrong")) == ("graded", "007", ["2.3.s"])
    assert result.score == grader.grade(lecture(), SLIP).score


def test_it_has_the_statement_text_cells_and_spare_epochs_and_nothing_hidden():
    data = grader.sheet(grader.variant(lecture(title="=1+1"), "=cmd()"), "xlsx")
    (sheet,) = openpyxl.load_workbook(io.BytesIO(data)).worksheets
    cells = [cell for row in sheet.iter_rows() for cell in row]
    assert [cell.value for cell in cells if cell.number_format == "@" and cell.value] == ["=cmd()"]
    assert (sheet["A1"].value, {cell.data_type for cell in cells}) == ("=1+1", {"s", "n"})
    assert any("s = b + x₁·w₁ + x₂·w₂" in str(cell.value) for cell in cells)
    assert [cell.value for cell in sheet["A"]][-2:] == [20, "final"]
    names = zipfile.ZipFile(io.BytesIO(data)).namelist()
    assert not [name for name in names if "comment" in name or "custom" in name]


def book(fill):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, ["epoch", "t", "s", "y"])
        sheet.write_row(1, 0, [1, 1, 8, 1])
        sheet.write_row(2, 0, [1, 2, 15, 1])
        fill(workbook, sheet)
    return out.getvalue()


@pytest.mark.parametrize(
    ("formula", "by_default", "if_allowed"),
    [("=3+C3-10", "unreadable", "correct"), ("=16/2", "correct", "correct")],
)
def test_a_formula_is_working_without_a_result(graded, formula, by_default, if_allowed):
    saved = book(lambda _, sheet: sheet.write_formula("C2", formula, None, 8))
    for accepted, verdict in ((False, by_default), (True, if_allowed)):
        spec = lecture(marking={"accept_working": accepted})
        assert graded(saved, "a.xlsx", spec).marks[0].verdict == verdict
        assert grader.grade(spec, {"1.1.s": "3+1*2+1*3"}).marks[0].verdict == (
            "correct" if accepted else "unreadable"
        )


def test_a_formula_with_no_saved_value_is_never_a_zero(graded):
    workbook, out = openpyxl.load_workbook(io.BytesIO(book(lambda *_: None))), io.BytesIO()
    workbook.active["C2"] = "=C3-7"
    workbook.save(out)
    result = graded(out.getvalue(), "a.xlsx", lecture(marking={"accept_working": True}))
    assert "it is a formula" in as_json(result)["reasons"][0]


def test_a_date_is_unreadable_with_the_reason(graded):
    def dated(workbook, sheet):
        sheet.write_datetime(
            "C2", datetime.date(2027, 2, 1), workbook.add_format({"num_format": "d-mmm"})
        )

    typed = 'office:value-type="{}" office:value="1"'
    cell = f"<table:table-cell {typed}><text:p>{{}}</text:p></table:table-cell>"
    cells = cell.format("float", 1) * 2 + cell.format("date", "1/2")
    row = f"<table:table-row>{cells}</table:table-row>"
    files = {"a.xlsx": book(dated), "a.ods": ods([["epoch", "t", "s"]], row)}
    files |= {
        f"{n}.csv": f"epoch;t;s\n1;1;{text}"
        for n, text in enumerate(["01.lut", "2-Jan", "2027-01-02"])
    }
    for name, content in files.items():
        assert "turned it into a date" in as_json(graded(content, name))["reasons"][0], name


def test_each_epoch_may_have_a_worksheet_and_hidden_ones_are_passed_over(graded):
    def more(workbook, _):
        second, hidden = workbook.add_worksheet("Epoka 2"), workbook.add_worksheet("Scratch")
        for sheet, value in ((second, 2), (hidden, 99)):
            sheet.write_row(0, 0, ["t", "s"])
            sheet.write_row(1, 0, [1, value])
        hidden.hide()

    result = graded(book(more), "a.xlsx")
    assert [(mark.id, mark.cell) for mark in result.marks if mark.text][-1] == (
        "2.1.s",
        "Epoka 2!B2",
    )
