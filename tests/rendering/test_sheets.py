import csv
import io
import re

import pytest

import grader
from tests.sheets import key, lecture

FORMATS = ["md", "html", "csv", "yaml"]
EXERCISES = [
    lecture(),
    lecture(weights="student", bias=None, threshold="student", symbols={"target": "t"}),
    lecture(classify=[[1, 2], [5, 0]], classes=["A", "B"], language="ru", learning_rate=0.5),
    lecture(symbols={"target": "y", "y": "o", "error": "S"}),
    lecture(ask=["1.2.w1", "error", "final.boundary"]),
]


def typed(value):
    return f"[{'; '.join(value)}]" if isinstance(value, list) else value


def filled_csv(blank, answers):
    separator = ";" if "\nepoch;" in blank else ","
    rows = list(csv.reader(io.StringIO(blank), delimiter=separator))
    start = next(i for i, row in enumerate(rows) if row[0] == "epoch")
    for row in rows[start + 1 :]:
        for column, name in enumerate(rows[start][2:], 2):
            ids = (f"{row[0]}.{row[1]}.{name}", f"{row[0]}.{name}")
            row[column] = typed(answers.get(ids[0]) or answers.get(ids[1], ""))
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue()


def filled_yaml(blank, answers):
    return re.sub(r"(?m)^  (\S+):$", lambda m: f"{m[0]} {typed(answers.get(m[1], ''))}", blank)


@pytest.mark.parametrize(("format", "fill"), [("csv", filled_csv), ("yaml", filled_yaml)])
@pytest.mark.parametrize("exercise", EXERCISES, ids=range(len(EXERCISES)))
def test_a_sheet_reads_back_at_full_marks_and_blank_at_none(tmp_path, exercise, format, fill):
    blank, path = grader.sheet(grader.variant(exercise, "s 007"), format), tmp_path / f"a.{format}"
    for text, score in ((blank, 0), (fill(blank, key(exercise)), 1)):
        path.write_text(text, encoding="utf-8")
        result = grader.grade(exercise, path)
        assert (result.status, result.score, result.student) == ("graded", score, "s 007")


@pytest.mark.parametrize("format", FORMATS)
def test_a_sheet_does_not_depend_on_the_run(format):
    at_once, slowly = lecture(weights=[-4, 4], bias=2), lecture(weights=[-9, 1], bias=1)
    assert len(key(at_once)) < len(key(slowly))
    sheets = [re.sub(r"\d", "0", grader.sheet(each, format)) for each in (at_once, slowly)]
    assert sheets[0] == sheets[1]


@pytest.mark.parametrize("format", FORMATS)
def test_a_sheet_states_the_conventions(format):
    sheet = re.sub(r"<[^>]+>|\s", "", grader.sheet(lecture(at_zero="high", decimals=2), format))
    for words in ("y = 1 if s ≥ 0", "Stop after at most 20 epochs", "round to 2 decimal places"):
        assert words.replace(" ", "") in sheet


def test_a_sheet_has_room_only_for_what_is_asked():
    exercise = lecture(ask=["w1", "1.error"], epochs=1)
    assert "\nepoch,t,w1,error\n" in grader.sheet(exercise, "csv")
    assert "Only these values need be written: w₁, ε (Epoch I)." in grader.sheet(exercise, "md")


def test_names_stay_text_in_a_spreadsheet():
    sheet = grader.sheet(grader.variant(lecture(title="=1+1;=2+2"), "=cmd()"), "csv")
    assert not re.search(r'(^|[,;\n])"?=', sheet)
