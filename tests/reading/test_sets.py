"""A set is read in any order and in the ways that people write one, and never as another set."""

import random

import pytest

from grader.reading.values.sets import read_set

LETTERS = tuple("ABCDEFGHI")
SIX, TWELVE = (tuple(map(str, range(1, count + 1))) for count in (6, 12))
POINTS = tuple(f"P{number}" for number in TWELVE)
GOODS = ("ice cream", "ice", "red wine", "salt and pepper", "tea (green)", "чай", "M&M's", "US$1")


@pytest.mark.parametrize(
    "text",
    [
        *("{A, B, D}", "D B A", "ABD", "dba", "[A; B; D]", "((A, B), D)", "AB, D", "(AB)D"),
        *("A+B+D", "{A, B} ∪ {D}", "A, B and D.", "A, B i D", "А, В и D", r"$\{A, B, D\}$"),
        *("['A', 'B', 'D']", "A & B & D"),
    ],
)
def test_the_ways_to_write_one_set(text):
    assert read_set(text, LETTERS).value == ("A", "B", "D")


@pytest.mark.parametrize(
    ("text", "labels", "members"),
    [
        ("(35)", SIX, ("3", "5")),
        ("x3, x5", SIX, ("3", "5")),
        ("12", TWELVE, ("12",)),
        ("1 2", TWELVE, ("1", "2")),
        ("P1P12", POINTS, ("P1", "P12")),
        ("p_2, p₁", POINTS, ("P1", "P2")),
        ("2, 11", POINTS, ("P2", "P11")),
        ("a i b", LETTERS, ("A", "B", "I")),
        ("red wine ice cream", GOODS, ("ice cream", "red wine")),
        ("Чай, salt and pepper, ice", GOODS, ("ice", "salt and pepper", "чай")),
        ("{M&M's, tea (green)}", GOODS, ("tea (green)", "M&M's")),
    ],
)
def test_numbers_and_names(text, labels, members):
    assert read_set(text, labels).value == members


@pytest.mark.parametrize("text", ["{}", "[]", "∅", "Ø", "none", "brak", "нет", r"\emptyset"])
def test_the_empty_set(text):
    assert read_set(text, LETTERS).value == ()


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        *((text, LETTERS) for text in ("A, A", "A, Z", "A-D", "A or B", ",", "A, none")),
        *((text, TWELVE) for text in ("123", "1, 0", "1.2", "13, 14, 20")),
        ("red", GOODS),
        ("AB" * 5000, LETTERS),
    ],
)
def test_what_is_not_plain_is_unreadable(text, labels):
    assert read_set(text, labels).value is None


@pytest.mark.parametrize("labels", [LETTERS, TWELVE, POINTS, GOODS])
def test_any_members_in_any_order_read_back(labels):
    rng = random.Random(1)
    for _ in range(100):
        members = rng.sample(labels, rng.randint(1, len(labels)))
        text = rng.choice(["{}", "{{{}}}", "({})"]).format(rng.choice([", ", ";"]).join(members))
        assert read_set(text, labels).value == tuple(each for each in labels if each in members)
