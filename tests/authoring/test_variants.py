"""Variants are fair, and the same for ever."""

import itertools
import json
import random
from pathlib import Path

import pytest

import grader
from grader.advice.checking import advice
from grader.authoring import codes
from grader.specs.loading import bundled
from tests.sheets import LECTURE, as_json, exercise, key, lecture, values
from tests.simulated.student import work

ISSUED = json.loads(Path(__file__).with_name("issued.json").read_text(encoding="utf-8"))
SEEDED = lecture(variants={"seed": "autumn"})
ALWAYS_ON_EDGE = "perceptron/xor"  # no weights keep all of its sums from 0


def seeded(name):
    return grader.loads(bundled()[name].read_text(encoding="utf-8") + "\nvariants: {seed: pin}\n")


def numbers(variant):
    spec = variant.spec
    samples = [{"x": list(map(int, s.x)), "target": int(s.target)} for s in spec.samples]
    return {"samples": samples, "weights": list(map(int, spec.weights)), "bias": int(spec.bias)}


def test_300_students_get_300_variants_as_long_as_the_lectures():
    drawn = [numbers(grader.variant(SEEDED, f"s{n}")) for n in range(300)]
    assert len(set(map(str, drawn))) == 300
    for own in drawn:
        answers = work(LECTURE | own).answers()
        sums = [int(value) for id, value in answers.items() if id.endswith((".s", "_s"))]
        wrong = [
            id
            for id, y in answers.items()
            if id.endswith(".y") and int(y) != own["samples"][int(id[2]) - 1]["target"]
        ]
        assert (answers["3.stop"], len(wrong)) == ("yes", 5)
        assert all(0 < abs(each) < 100 for each in sums)


@pytest.mark.parametrize("name", bundled())
def test_each_variant_takes_the_examples_work_and_its_key_scores_one(name):
    example = seeded(name)
    for student in ("a", "b", "c")[: 1 if name == ALWAYS_ON_EDGE else 3]:
        own = grader.variant(example, student)
        assert len(own.key.events) == len(example.key.events)
        assert values(own) != values(example)
        result = grader.grade(example, {"student": student, "answers": key(own)})
        assert (result.score, result.status) == (1, "graded")
        found = {each.code for each in advice(own, is_example=False)}
        assert name == ALWAYS_ON_EDGE or not found & {"tie", "at_zero", "close_decision"}


@pytest.mark.parametrize("name", ISSUED)
def test_issued_variants_stay_as_they_were(name):
    """Never make this file anew: sheets that are out in a class depend on it."""
    stored = ISSUED[name]
    own = grader.variant(grader.loads(json.dumps(stored["spec"])), "s12345")
    assert own.code == stored["code"]
    assert {id: values(own)[id] for id in stored["values"]} == stored["values"]


def test_narrow_ranges_leave_no_unlucky_student_without_a_sheet():
    narrow = lecture(variants={"seed": "abc", "ranges": {"x": [0, 3], "weights": [0, 2]}})
    own = grader.variant(narrow, "s15")  # whose first walk finds nothing
    assert len(own.key.events) == len(narrow.key.events)


def test_ranges_and_kept_keys_are_obeyed():
    wishes = {"seed": "a", "ranges": {"x": [-9, -2], "weights": [-1, 1]}, "keep": ["bias"]}
    for student in "abcde":
        own = numbers(grader.variant(lecture(variants=wishes), student))
        assert all(-9 <= x <= -2 for sample in own["samples"] for x in sample["x"])
        assert (max(map(abs, own["weights"])), own["bias"]) == (1, 3)


@pytest.mark.parametrize(
    ("wishes", "words"),
    [
        ({"ranges": {"weight": [0, 1]}}, "did you mean 'weights'"),
        ({"keep": ["learning_rate"]}, "never varies"),
        ({"ranges": {"x": [1, 1]}}, "widen the ranges"),
    ],
)
def test_wishes_that_cannot_be_met_are_errors(wishes, words):
    with pytest.raises(grader.InputError, match=words):
        grader.variant(lecture(variants={"seed": "a"} | wishes), "s1")


def test_the_check_character_catches_any_one_mistyping_and_any_exchange():
    rng = random.Random(1)
    for _ in range(20):
        code = codes.Code(rng.randrange(codes.NUMBERS), rng.randrange(1024))
        text = str(code).replace("-", "")
        assert codes.read_code(f" {str(code).lower().replace('0', 'o')} ") == code
        changed = {text[:i] + c + text[i + 1 :] for i in range(8) for c in codes.ALPHABET}
        for i, j in itertools.combinations(range(8), 2):
            changed.add(text[:i] + text[j] + text[i + 1 : j] + text[i] + text[j + 1 :])
        assert {each for each in changed if codes.read_code(each)} == {text}


@pytest.mark.parametrize("format", ["md", "html", "csv", "yaml", "xlsx"])
def test_a_sheet_has_its_code_and_never_the_seed(tmp_path, format):
    own = grader.variant(SEEDED, code=grader.variant(SEEDED, "s1").code)
    sheet = grader.sheet(own, format)
    path = tmp_path / f"a.{format}"
    path.write_bytes(sheet if isinstance(sheet, bytes) else sheet.encode())
    assert b"autumn" not in path.read_bytes()
    assert as_json(grader.grade(SEEDED, path))["variant"] == own.code


def test_a_new_title_is_no_edit_but_a_new_rule_is():
    own = grader.variant(SEEDED, "s1")
    handed_in = {"variant": own.code, "answers": key(own)}
    assert grader.grade(lecture(variants={"seed": "autumn"}, title="New"), handed_in).score == 1
    for edited in (lecture(variants={"seed": "autumn"}, bias=2), lecture()):
        result = as_json(grader.grade(edited, handed_in))
        assert (result["status"], "has been edited" in result["reasons"][0]) == ("review", True)


@pytest.mark.parametrize(
    ("head", "words"),
    [
        (lambda theirs: {"student": "s2", "variant": theirs}, "was not issued to s2"),
        (lambda theirs: {"student": "s2"}, "another"),
        (lambda theirs: {"student": "s1", "variant": theirs[:-1]}, "mistyped"),
        (lambda theirs: {}, "names no student"),
    ],
)
def test_work_on_another_variant_goes_to_review(head, words):
    theirs = grader.variant(SEEDED, "s1")
    result = as_json(grader.grade(SEEDED, head(theirs.code) | {"answers": key(theirs)}))
    assert (result["status"], words in " ".join(result["reasons"])) == ("review", True)


def test_without_variants_a_student_gets_the_specs_own_numbers():
    own = grader.variant(exercise(), "s1")
    assert (own.student, own.code, values(own)) == ("s1", None, values(exercise()))


def test_a_csv_sheet_keeps_its_student_whatever_its_code_begins_with(tmp_path):
    drawn = {own.code[0].isdigit(): own for own in (grader.variant(SEEDED, s) for s in "abcdefgh")}
    for own in (drawn[True], drawn[False]):
        (tmp_path / "a.csv").write_text(grader.sheet(own, "csv"), encoding="utf-8")
        assert grader.grade(SEEDED, tmp_path / "a.csv").student == own.student


def test_copies_of_a_variant_share_their_key_but_not_their_student():
    first = grader.variant(SEEDED, "ann")
    second = grader.variant(SEEDED, code=first.code)
    assert first.key is second.key
    results = [grader.grade(each, key(first)) for each in (first, second, first)]
    assert [(r.student, r.score) for r in results] == [("ann", 1), (None, 1), ("ann", 1)]
