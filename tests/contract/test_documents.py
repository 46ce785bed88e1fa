"""Every bundled exercise in every format and language. Nothing here knows a model."""

import random
import re

import pytest

import grader
from grader.catalogue import Catalogue
from grader.formats import LANGUAGES, REPORT_FORMATS, SHEET_FORMATS
from grader.rendering import documents
from grader.specs.loading import bundled
from tests.contract.student import Student, other_value
from tests.filling import fill_workbook, filled_table, filled_yaml
from tests.messages import has_words
from tests.sheets import key

each_exercise = pytest.mark.parametrize("name", bundled())


def sheet_with_slips(exercise):
    rng = random.Random(1)
    ids = rng.sample(sorted(key(exercise)), min(3, len(key(exercise))))
    slips = dict.fromkeys(ids[:2], other_value(exercise.precision, rng))
    answers = Student(exercise, slips=slips, carries=False).work().answers
    return {id: value for id, value in answers.items() if id not in ids[2:]}


@each_exercise
def test_it_renders_in_every_format_and_language(name, monkeypatch):
    exercise, untranslated, wording = grader.load(name), set(), Catalogue.wording

    def watched(catalogue, text):
        if catalogue.forms and has_words(text.message) and text.message not in catalogue.forms:
            untranslated.add(text.message)
        return wording(catalogue, text)

    monkeypatch.setattr(Catalogue, "wording", watched)
    trace, result = grader.solve(exercise), grader.grade(exercise, sheet_with_slips(exercise))
    for lang in LANGUAGES:
        pages = [documents.solution(trace, format, lang) for format in REPORT_FORMATS]
        pages += [documents.feedback(result, format, lang) for format in REPORT_FORMATS]
        pages += [documents.blank_sheet(exercise, format, lang) for format in SHEET_FORMATS]
        pages = [page for page in pages if isinstance(page, str)]
        assert not [
            each for page in pages for each in re.findall(r"mpq\(|object at|None|\w\(\w+=", page)
        ]
    assert untranslated == set()


@each_exercise
def test_its_documents_compile_to_pdf(name):
    """In one language each, since compiling is the slow part."""
    exercise, lang = grader.load(name), LANGUAGES[list(bundled()).index(name) % len(LANGUAGES)]
    subjects = grader.solve(exercise), grader.grade(exercise, sheet_with_slips(exercise))
    for pdf in [*(grader.render(s, "pdf", lang) for s in subjects), grader.sheet(exercise, "pdf")]:
        assert pdf.startswith(b"%PDF")


@each_exercise
def test_a_blank_sheet_holds_no_answer(name):
    """It is the same even if the exercise cannot be solved, so no answer can have reached it."""
    exercise = grader.load(name)
    blanks = [grader.sheet(exercise, format) for format in SHEET_FORMATS]
    exercise.__dict__["key"] = None
    assert [grader.sheet(exercise, format) for format in SHEET_FORMATS] == blanks
    assert not re.search(r'class="(box )?blank[^"]*">[^<]', blanks[1])


@each_exercise
@pytest.mark.parametrize("lang", ["en", "pl"])
def test_filled_in_blank_sheets_read_back_at_full_marks(name, lang, tmp_path):
    exercise = grader.load(name)
    answers = key(exercise)
    (tmp_path / "a.yaml").write_text(filled_yaml(exercise, answers, lang), encoding="utf-8")
    (tmp_path / "a.csv").write_text(filled_table(exercise, answers, lang), encoding="utf-8")
    for file in ("a.yaml", "a.csv"):
        result = grader.grade(exercise, tmp_path / file, lang)
        assert (file, result.score, result.status) == (file, 1, "graded")


@each_exercise
@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("format", "suffix"), [("text", ".txt"), ("md", ".md")])
def test_a_solution_reads_back_at_full_marks_even_without_its_summary(
    name, lang, format, suffix, tmp_path
):
    exercise = grader.load(name)
    solution = grader.render(grader.solve(exercise), format, lang)
    lines, _ = re.split(r"(?m)^(?:## )?(?:Summary|Podsumowanie|Сводка)$", solution)
    for text in (solution, lines):
        (path := tmp_path / f"a{suffix}").write_text(text, encoding="utf-8")
        result = grader.grade(exercise, path, lang)
        assert (result.score, result.status) == (1, "graded")


@each_exercise
def test_the_tables_of_its_key_read_back_at_full_marks(name, tmp_path):
    exercise = grader.load(name)
    (path := tmp_path / "a.md").write_text(documents.key(exercise, "md", "en"), encoding="utf-8")
    result = grader.grade(exercise, path, "en")
    assert (result.score, result.status) == (1, "graded")


@each_exercise
def test_a_filled_in_workbook_reads_back_at_full_marks(name, tmp_path):
    exercise = grader.load(name)
    (path := tmp_path / "a.xlsx").write_bytes(grader.sheet(exercise, "xlsx", "pl"))
    blank = grader.grade(exercise, path, "pl")
    fill_workbook(exercise, path, key(exercise))
    result = grader.grade(exercise, path, "pl")
    assert (blank.score, blank.status, result.score, result.status) == (0, "graded", 1, "graded")
