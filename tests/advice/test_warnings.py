"""Likely mistakes in a spec's words, columns and texts."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import grader
from grader.advice.typos import looks_mistyped
from grader.cli.main import main
from tests.advice.told import warned
from tests.sheets import ROOT, exercise, lecture

ROWS = [["sunny", "no"], ["sunny", "no"], ["rain", "yes"], ["rain", "yes"]]
TABLE = {"model": "id3", "columns": ["Sky", "Play"], "rows": ROWS}
MISTYPED = TABLE | {"rows": [*ROWS, ["suny", "no"]]}
AGES = [[18, "no"], [25, "no"], [40, "yes"], [61, "yes"]]
VARIED = {"variants": {"seed": "s"}}
MIXED = "n\N{CYRILLIC SMALL LETTER O}"


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.mark.parametrize(
    "pair",
    ["suny/sunny", "yse/yes", "yess/yes", "on/no", "overcost/overcast", "zolty/żółty", "No/no",
     "very hgih/very high", "very_high/very high", "высокй/высокий", f"{MIXED}/no", "yes./yes"],
)  # fmt: skip
def test_mistypings(pair):
    assert looks_mistyped(*pair.split("/"))


@pytest.mark.parametrize(
    "pair",
    ["slow/low", "hot/not", "cold/cool", "male/female", "S1/S2", "class A/class B", "III/II", "a/A",
     "<30/>30", "ham/spam", "10/100", "-1/1", "high+/high", "невысокий/высокий", "no/na"],
)  # fmt: skip
def test_words_that_only_look_alike(pair):
    assert not looks_mistyped(*pair.split("/"))


def test_a_mistyped_category_and_class():
    assert warned(exercise(TABLE, rows=[*ROWS, ["suny", "yse"]])) == [
        "rows, item 5, Sky: “suny” occurs only here. Did you mean “sunny”?",
        "rows, item 5, Play: “yse” occurs only here. Did you mean “yes”?",
    ]


def test_a_mistyping_of_a_word_that_also_occurs_once():
    (message,) = warned(exercise(TABLE, rows=[["suny", "no"], *ROWS[1:]]))
    assert "“sunny” and “suny” count as different values" in message


def test_a_word_is_compared_only_with_its_own_column():
    assert not warned(exercise(TABLE, rows=[*ROWS, ["yet", "no"]]))


def test_a_word_that_the_spec_uses_again_is_meant():
    assert not warned(exercise(MISTYPED, classify=[["suny"]]))


@pytest.mark.parametrize(
    ("spec", "start"),
    [
        ({"model": "knn", "k": 1, "classify": [0], "samples": [
            {"x": x, "target": name} for x, name in enumerate(["red", "red", "blue", "rde"])
        ]}, "samples, item 4, target: “rde”"),
        ({"model": "apriori", "min_support": 0.5, "transactions": [
            ["milk", "bread"], ["bread", "milk"], ["tea", "mlik"]
        ]}, "transactions, item 3, item 2: “mlik”"),
    ],
)  # fmt: skip
def test_typos_in_other_models(spec, start):
    assert warned(exercise(spec))[0].startswith(start)


def test_measurements_that_would_be_categories():
    assert "model: cart" in warned(exercise(TABLE, rows=AGES))[0]
    bayes = TABLE | {"model": "naive_bayes", "rows": AGES, "classify": [[25]]}
    assert "“gaussian”" in warned(exercise(bayes))[0]
    assert not warned(exercise(bayes, gaussian=["Sky"]))
    assert not warned(exercise(TABLE, rows=AGES, model="cart"))


def test_numbered_categories_are_no_measurements():
    assert not warned(exercise(TABLE, rows=[[1, "no"], [2, "no"], [3, "yes"]]))


def test_one_word_makes_a_column_of_numbers_categorical():
    (message,) = warned(exercise(TABLE, model="cart", rows=[*AGES, ["3O", "no"]]))
    assert message.startswith("rows, item 5, Sky: “3O” is not a number")


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        ("Start from the weights 2 and 3.", r"\given{weights}"),
        ("Start from $w = (2,3)$.", r"\given{weights}"),
        ("Wagi początkowe to [2; 3].", r"\given{weights}"),
        ("Начальные веса равны 2 и 3.", r"\given{weights}"),
        ("Use a bias of 3.", r"\given{bias}"),
        ("Take b = 3.", r"\given{bias}"),
        ("Let $w_1 = 2$.", r"\given{weights.1}"),
    ],
)
def test_a_text_with_numbers_that_variants_change(text, quote):
    (message,) = warned(lecture(statement=text, **VARIED))
    assert f"Write {quote} in" in message
    assert not warned(lecture(statement=text))
    assert not warned(lecture(statement=text, variants={"seed": "s", "keep": ["weights", "bias"]}))


@pytest.mark.parametrize(
    "text",
    [
        "Work 2 epochs on 3 samples, as in lecture 3.",
        "The output is y = 1 if s > 0, and −1 if not. Stop at t = 3.",
        r"Start from \given{weights} and \given{samples.2.x}.",
        "Find $w_2 x_2$ and $x^2$.",
    ],
)
def test_a_text_that_stays_true_in_every_variant(text):
    assert not warned(lecture(statement=text, **VARIED))


@pytest.mark.parametrize("number", ["0.9", "0,9", "90%", r"$\frac{9}{10}$"])
def test_an_unusual_number_is_found_in_any_notation(number):
    classes = [
        {"name": "ill", "prior": 0.2, "likelihood": [0.9]},
        {"name": "well", "prior": 0.8, "likelihood": [0.3]},
    ]
    spec = {"model": "bayes", "classes": classes, **VARIED}
    (message,) = warned(exercise(spec, instruction=f"Of the 20% who are ill, it finds {number}."))
    assert message.startswith("instruction: the text has your own numbers (0.9)")


def test_numbers_in_a_part():
    parts = [{"text": "Go on.", "ask": ["1"], "points": 1}, {"text": "Is b = 3?", "points": 1}]
    assert warned(lecture(parts=parts, points=None, **VARIED))[0].startswith("parts, item 2, text:")


def test_a_closed_book_with_an_own_algorithm_needs_words():
    spec = {"model": "custom", "given": {"a": 4}, "algorithm": "m = a * a", "closed_book": True}
    assert "nothing tells students what to calculate" in warned(exercise(spec))[0]
    assert not warned(exercise(spec, instruction="Square a."))
    assert not warned(exercise(spec, closed_book=None))
    assert not warned(lecture(closed_book=True))


def test_no_bundled_exercise_has_a_warning():
    files = (ROOT / "exercises").glob("*/*.yaml")
    assert [each for file in files for each in warned(grader.load(file))] == []


@pytest.fixture
def in_polish(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("t.yaml").write_text(json.dumps(MISTYPED | {"language": "pl"}))


@pytest.mark.parametrize("command", ["solve", "sheet", "pack -n 1 -o out", "export --to moodle"])
def test_commands_warn_and_still_do_their_work(in_polish, command):
    done = run(*command.split(), "t.yaml")
    assert (done.exit_code, "Czy chodziło" in done.stdout) == (0, False)
    assert "t.yaml: uwaga: rows, element 5, Sky: „suny” występuje tylko tutaj." in done.stderr


def test_check_speaks_the_specs_language_unless_told_another(in_polish):
    assert run("check", "t.yaml").stdout.startswith("t.yaml: brak błędów\n  rows, element 5")
    assert "Может быть, «sunny»?" in run("check", "t.yaml", "--lang", "ru").stdout


def test_each_piece_on_an_exam_names_its_task(in_polish):
    pool = [{"spec": "bayes/screening"}, {"spec": MISTYPED}]
    tasks = [{"question": "Why?", "points": 1}, {"pool": pool, "points": 2}]
    Path("exam.yaml").write_text(json.dumps({"tasks": tasks, "variants": {"seed": "s"}}))
    assert "  Task 2, alternative 2: rows, item 5, Sky" in run("check", "exam.yaml").stdout
    found = json.loads(run("check", "exam.yaml", "--format", "json").stdout)["advice"]
    (typo,) = (each for each in found if each["code"] == "typo")
    assert typo == {
        "task": 2,
        "alternative": 2,
        "code": "typo",
        "message": "rows, item 5, Sky: “suny” occurs only here. Did you mean “sunny”?",
        "ids": ["rows.5.1"],
    }


def test_a_formula_that_cannot_be_set_is_named_once_with_its_task(in_polish):
    Path("exam.yaml").write_text(
        "language: pl\nstatement: '![sieć](brak.png)'\ntasks:\n"
        "  - points: 1\n    spec: {model: custom, given: {a: 4}, algorithm: m = a * a,\n"
        "      statement: 'Oblicz \\frac{a}{2}.'}\n",
        encoding="utf-8",
    )
    first, second = run("check", "exam.yaml").stdout.splitlines()[1:3]
    assert first.startswith("  Wiersz 2: statement")
    assert second.startswith("  Zadanie 1: Wiersz 6: statement")
    assert "outside any formula" not in second
    assert len(run("solve", "exam.yaml").stderr.splitlines()) == 2
