"""The algorithm as a student reads it. Each printed formula was checked against its source."""

import json
import re
from pathlib import Path

import pytest

import grader
from grader.formats import LANGUAGES

GIVENS = {
    **{"X": [[1, 2], [3, 5], [4, 1]], "x": [3, 1, 2], "y": [1, 0, 1], "w": [1, 2], "n": 3, "c": 2},
    **{"A": [[2, 1], [1, 3]], "T": [[[1, 2], [3, 4]], [[5, 6], [7, 9]]]},
}
# An algorithm with ; for each line break, and below it the printed lines, parted by ¶.
LINES = (Path(__file__).parent / "printed.txt").read_text(encoding="utf-8").splitlines()
CASES = list(zip(LINES[::2], map(str.strip, LINES[1::2]), strict=True))


def exercise_of(source, **keys):
    given = {name: each for name, each in GIVENS.items() if re.search(rf"\b{name}\b", source)}
    spec = {"model": "custom", "given": given, "algorithm": source.replace(";", "\n")}
    return grader.loads(json.dumps(spec | keys))


def section(exercise, title):
    text = grader.render(grader.solve(exercise), "text")
    return re.search(rf"(?ms)^{title}\n-+\n\n(.*?)\n\n", text)[1].strip()


@pytest.mark.parametrize(("source", "printed"), CASES)
def test_it_is_printed_entry_by_entry(source, printed):
    assert re.sub(r"\n +", " ¶ ", section(exercise_of(source), "Algorithm")) == printed


def test_each_such_formula_is_typeset_in_a_pdf():
    sources = [source for source, _ in CASES if re.match(r"a = [^;]*$", source)]
    named = [f"a{number}_{source[1:]}" for number, source in enumerate(sources)]
    exercise = exercise_of(";".join(named))
    assert all(grader.sheet(exercise, "pdf", lang).startswith(b"%PDF") for lang in LANGUAGES)


def test_equal_terms_stay_apart():
    assert section(exercise_of("a = c + c"), "Calculation") == "a = c + c = 2 + 2 = 4"


def test_the_rules_name_what_is_not_asked():
    rules = section(exercise_of("_e = exp(x);k = 2;p = k * _e"), "Rules")
    assert "These need not be written down: e, k." in rules


def test_a_caption_stays_text():
    exercise = exercise_of("a = c * 2  # <b>{x}</b> $y$ #z")
    assert "&lt;b&gt;{x}&lt;/b&gt;" in grader.sheet(exercise, "html")
    assert grader.sheet(exercise, "pdf").startswith(b"%PDF")


def test_a_helping_value_is_told_from_its_namesake(tmp_path):
    exercise = exercise_of("_e = c * n;e = _e + c")
    assert section(exercise, "Algorithm").split() == ["e*", "=", "c·n", "e", "=", "e*", "+", "c"]
    (path := tmp_path / "a.txt").write_text(grader.render(grader.solve(exercise), "text"), "utf-8")
    result = grader.grade(exercise, path)
    assert (result.score, result.status) == (1, "graded")


def test_a_formula_without_a_notation_is_printed_as_it_was_typed():
    spec = "model: custom\ngiven: {x: [3, 1, 2]}\nalgorithm: s = sort(x)"
    for format in ("md", "html"):
        assert "sort(x)" in grader.sheet(grader.loads(spec), format)
