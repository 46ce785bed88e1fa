import json

import pytest

import grader
from tests.sheets import ANSWERS, as_json, key, lecture, marked

SLIP = (ANSWERS / "carried-slip.csv").read_text(encoding="utf-8")


def outcome(result):
    return result.status, result.score, [(m.id, m.verdict, m.written) for m in result.marks]


@pytest.mark.parametrize(
    "saved",
    [
        SLIP.replace(",", ";").replace("\n", "\r\n"),
        SLIP.replace(",", "\t").encode("utf-16"),
        SLIP.encode("utf-8-sig"),
        SLIP.replace(",", " , ").upper(),
        SLIP.replace("\n", ",,\n\n"),
        SLIP.replace("\n", "\n,"),
        "Homework 2, group B\n\n" + SLIP.replace("-", "−"),
        SLIP.replace("\n1,1,", "\nEpoka I,1,").replace("\n1,", "\n,").replace("\n2,", "\nII,"),
        SLIP.replace(",s,y,w1,w2,b,", ",net,ŷ,w₁,W_2,bias,"),
        SLIP.replace("\n2,1,", "\nepoch,t,s,y,w1,w2,b,check_s,check_y,error,stop\n2,1,"),
    ],
    ids=range(10),
)
def test_a_table_however_it_is_saved(graded, saved):
    assert outcome(graded(saved)) == outcome(graded(SLIP))


def test_a_table_from_a_russian_windows(graded):
    saved = (
        SLIP.replace("epoch", "Эпоха").replace(",no", ",нет").replace("yes", "да").encode("cp1251")
    )
    assert outcome(graded(saved, exercise=lecture(language="ru"))) == outcome(graded(SLIP))


def test_yaml_and_json_give_what_the_table_gives(graded):
    table = graded(SLIP)
    answers = {mark.id: mark.written for mark in table.marks}
    flow = "answers: {" + ", ".join(f"{id}: {value}" for id, value in answers.items()) + "}"
    assert outcome(graded(flow, "work.yaml")) == outcome(table)
    result = graded(json.dumps({"student": "007 😀", "answers": answers}, indent="\t"), "work.json")
    assert (outcome(result), result.student) == (outcome(table), "007 😀")


def test_a_decimal_comma_in_a_yaml_mapping(graded):
    result = graded("answers: {1.1.s: 8,5, 1.1.y: 1}", "work.yaml")
    assert [(mark.id, mark.written) for mark in result.marks[:2]] == [
        ("1.1.s", "8.5"),
        ("1.1.y", "1"),
    ]


def test_each_mark_points_to_its_line(graded):
    assert next(mark.line for mark in graded(SLIP).marks if mark.verdict == "wrong") == 4


@pytest.mark.parametrize("header", ["epoch,k,t,u", "epoch,t,t,u", "epoch,t,target,s"])
def test_the_courses_letters_head_columns(graded, header):
    exercise = lecture(symbols={"s": "u", "target": "t"})
    result = graded(f"{header}\n1,1,1,8\n1,2,-1,15\n", exercise=exercise)
    assert (result.status, marked(result, "correct")) == ("graded", ["1.1.s", "1.2.s"])


def test_values_that_are_punctuation_to_yaml(graded):
    text = "1.1.s: ,5\n1.1.w1: -\n1.4.s: - 1\nfinal.boundary: [-1; 1; 0,5]\n"
    written = {mark.id: mark.written for mark in graded(text, "a.yaml").marks if mark.written}
    assert written == {"1.1.s": "0.5", "1.4.s": "-1", "final.boundary": ["-1", "1", "0.5"]}


def test_a_sheet_that_names_another_student_goes_to_review(graded):
    result = graded("student,s1\n" + SLIP, exercise=grader.variant(lecture(), "s2"))
    assert as_json(result)["reasons"] == ["The sheet names another student: s1."]


@pytest.mark.parametrize(
    ("content", "name", "words"),
    [
        (SLIP.replace("15,", "x,"), "a.csv", "1.2.s: “x” could not be read"),
        (SLIP.replace("\n2,4,", "\n2,5,"), "a.csv", "no place in this exercise"),
        (SLIP.replace("-11,", "-11,5,"), "a.csv", "may be to blame. Lines: 6."),
        (SLIP.replace("\n2,1,", '\n"# note\n2,1,'), "a.csv", "stray quotation mark"),
        (SLIP.replace("\n2,1,", "\n#REF!,1,"), "a.csv", "no place in this exercise"),
        ("answers: {1.1.s: 8}\nw1: -4", "a.yaml", "were not marked: w1"),
        (SLIP + "1,1,9\n", "a.csv", "given twice"),
        (SLIP + "9,1,9\n", "a.csv", "do not join up"),
        ("answers: {1.1.s:8}", "a.yaml", "1.1.s:8"),
    ],
    ids=range(9),
)
def test_what_may_be_misread_goes_to_review(graded, content, name, words):
    result = as_json(graded(content, name))
    assert result["status"] == "review"
    assert words in " ".join(result["reasons"])


def test_many_unreadable_values_make_a_short_list_of_reasons():
    ids = list(key(lecture()))[:12]
    reasons = as_json(grader.grade(lecture(), key(lecture()) | dict.fromkeys(ids, "x")))["reasons"]
    assert [each.partition(":")[0] for each in reasons[:10]] == ids[:10]
    assert reasons[10:] == [f"More values could not be read: {ids[10]}, {ids[11]}."]


@pytest.mark.parametrize(
    ("content", "name", "words"),
    [
        ("", "a.csv", "empty"),
        ("", "a.yaml", "empty"),
        ("[" * 50 + "]" * 50, "a.json", "nesting"),
        (b"PK\x03\x04\x14\x00\x00\x00\x08\x00", "a.csv", "damaged"),
        ('{"answers": {"1.1.s": ', "a.json", "not valid"),
        ("- 8\n- 1\n", "a.yaml", "not an answer sheet"),
        ("model: perceptron\nstop: {max_epochs: 3}\n", "a.yaml", "no answers"),
        ("x", "a.exe", "this kind of file"),
        (b"\x00\x01\x02\x03\x04\x05\x06\x07", "a.txt", "binary"),
        (" \n\n", "a.md", "empty"),
    ],
)
def test_a_file_that_is_no_sheet_is_refused_with_no_score(graded, content, name, words):
    result = as_json(graded(content, name))
    assert (result["status"], result["score"]) == ("refused", None)
    assert words in result["reasons"][0]


def test_a_miscopied_given_is_reported_as_such(graded):
    result = graded("epoch,t,x1,x2,d,s,y\n1,1,1,1,1,8,1\n1,2,8,2,-1,25,1\n")
    (mistake,) = as_json(result)["mistakes"]
    assert (mistake["code"], mistake["at"]) == ("given_miscopied", ["1.2.s"])
    assert "x₁ was copied as 8, but the exercise gives 3" in mistake["message"]


def test_another_exercises_givens_go_to_review(graded):
    assert graded("epoch,t,x1,x2,s\n1,1,2,2,13\n1,2,5,2,19\n").status == "review"


def test_python_numbers_are_answers_too():
    exercise = lecture()
    numbers = {
        id: value if value.isalpha() else float(value) for id, value in key(exercise).items()
    }
    assert grader.grade(exercise, numbers).score == 1
