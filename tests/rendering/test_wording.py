"""The keys `closed_book`, `instruction` and `answer_tables`, and what `ask` does to a task."""

import io
import zipfile

import pytest

import grader
from grader.engine.expressions import Symbol, letter
from grader.engine.prose import Formula, Text
from grader.jobs.exporting import export
from grader.rendering import documents
from grader.rendering.wording import gives_the_method_away
from tests.filling import typed
from tests.models.drawn import bundled_spec
from tests.sheets import exercise, key, lecture

UPDATE, VARIANT = "Update the weights only when", "that has the target, and not the error"
KNN = {
    "model": "knn",
    "samples": [{"x": [x], "target": name} for x, name in zip((1, 2, 5, 7), "AABB", strict=True)],
    "classify": [[3]],
    "k": 3,
}
CUSTOM = {
    "model": "custom",
    "given": {"x": [1, 2, 6]},
    "settings": {"divisor": ["n-1", "n"]},
    "algorithm": "m = mean(x)  # mean\nv = sum((x - m) ** 2) / (3 if divisor == 'n' else 2)",
}
W, X = Symbol("w"), Symbol("x")


def words_in(document):
    if isinstance(document, bytes) and document.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(document)) as package:
            document = b"".join(map(package.read, package.namelist()))
    return document.decode(errors="replace") if isinstance(document, bytes) else document


@pytest.mark.parametrize("format", ["md", "html", "pdf", "csv", "yaml", "xlsx"])
def test_each_sheet_obeys_the_closed_book_and_the_instruction(format):
    def sheet(**keys):
        return words_in(documents.blank_sheet(lecture(**keys), format, "en"))

    usual, own = sheet(), sheet(closed_book=True, instruction="Teach the unit")
    phrases = (UPDATE, "Train the neuron", VARIANT, "Teach the unit")
    assert [each in usual for each in phrases] == [True, True, False, False]
    assert [each in own for each in phrases] == [False, False, True, True]


@pytest.mark.parametrize("to", ["moodle", "canvas", "qti"])
def test_a_quiz_obeys_them_too(to):
    own = lecture(closed_book=True, instruction="Teach the unit")
    quiz = words_in(export(own, to, None, "en").file)
    phrases = (UPDATE, "Train the neuron", VARIANT, "Teach the unit")
    assert [each in quiz for each in phrases] == [False, False, True, True]


def test_the_solution_keeps_its_formulas_and_takes_the_instruction():
    def solution(**keys):
        return grader.render(grader.solve(lecture(instruction="Teach **it**.", **keys)), "html")

    assert solution(closed_book=True) == solution()
    assert UPDATE in solution()
    assert "Teach <strong>it</strong>." in solution()


def test_an_instruction_follows_the_statement_and_keeps_the_facts():
    sheet = grader.sheet(exercise(KNN, statement="Plots.", instruction="Label it."), "md")
    assert "## Task\n\nPlots.\n\nLabel it.\n\nTake k = 3.\n" in sheet


def test_a_closed_algorithm_leaves_its_settings_and_captions():
    sheet = grader.sheet(exercise(CUSTOM, closed_book=True), "md")
    assert "- divisor: n-1.\n- Notation: m (mean)" in sheet
    assert "∑" not in sheet
    assert "∑" in grader.sheet(exercise(CUSTOM), "md")


def test_the_task_demands_only_what_is_asked():
    spec = {
        "model": "gaussian_bayes",
        "classes": [{"name": "A", "mean": [0]}, {"name": "B", "mean": [2]}],
        "covariance": "identity",
        "error_rate": True,
    }
    demands = ("Find the decision boundary.", "Find the probability of error.")

    parts = [{"text": "Go.", "ask": [name], "points": 1} for name in ("mahalanobis", "error")]

    def demanded(**keys):
        return [each in grader.sheet(exercise(spec, **keys), "md") for each in demands]

    assert demanded() == [True, True]
    assert demanded(ask=["boundary"]) == [True, False]
    assert demanded(parts=parts) == [False, True]


def test_a_list_of_things_to_find_has_only_the_asked_ones():
    spec = {"model": "metrics", "matrix": [[5, 1], [2, 8]], "measures": ["precision", "recall"]}
    sheet = grader.sheet(exercise(spec, ask=["recall"]), "md")
    assert "Find these measures of the classifier: recall (R)." in sheet


def test_a_task_is_never_left_without_a_demand():
    sheet = grader.sheet(exercise(bundled_spec("bayes/screening"), ask=["joint"]), "md", "en")
    assert "Work out the values that are asked for." in sheet


@pytest.mark.parametrize("format", ["md", "html", "pdf"])
def test_without_tables_a_sheet_has_the_question_alone(format):
    def sheet(**keys):
        return documents.blank_sheet(lecture(ask=["w"], **keys), format, "en")

    phrases = ("Training sequence", "Only these values", "Result", "In each row")
    assert [each in sheet() for each in phrases] == [True] * 4
    assert [each in sheet(answer_tables=False) for each in phrases] == [True] * 2 + [False] * 2


@pytest.mark.parametrize("lang", ["en", "pl", "ru"])
@pytest.mark.parametrize("answer_tables", [True, False])
def test_work_typed_below_a_closed_sheet_is_read_whole(answer_tables, lang, tmp_path):
    closed = lecture(closed_book=True, answer_tables=answer_tables)
    work = "\n".join(f"{id} = {typed(value)}" for id, value in key(closed).items())
    (tmp_path / "a.md").write_text(f"{grader.sheet(closed, 'md', lang)}\n{work}", encoding="utf-8")
    result = grader.grade(closed, tmp_path / "a.md")
    assert (result.score, result.status) == (1, "graded")


def test_none_of_the_keys_changes_a_variant():
    def variant(**keys):
        own = grader.variant(lecture(variants={"seed": "s"}, **keys), "anna")
        return own.code, key(own)

    assert variant(closed_book=True, instruction="Go.", answer_tables=False) == variant()


@pytest.mark.parametrize(
    ("sentence", "is_left_out"),
    [
        (Text("Update: {f}.", f=Formula(W, "←", letter(W) + letter(X))), True),
        (Text("{rules}.", rules=[Text("{f}", f=Formula(W, "=", "∑", X))]), True),
        (Text("Update by w = w + rate*x."), True),
        (Text("Move the winner.").examined(), True),
        (Text("Kernel: {f}.", f=Formula(W, "=", letter(X) ** 2)).needed(), False),
        (Text("Rate: {f}.", f=Formula(W, "=", 2)), False),
        (Text("Take k = 3. Use k-means, and the top-left corner."), False),
    ],
)
def test_a_formula_is_left_out_unless_it_is_marked(sentence, is_left_out):
    assert gives_the_method_away(sentence) == is_left_out
