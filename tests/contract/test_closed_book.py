"""What a closed book, an instruction and `ask` leave of a task. Nothing here knows a model."""

import re
from dataclasses import replace
from functools import cache

import pytest

import grader
from grader.catalogue import Catalogue
from grader.engine.events import Line
from grader.engine.expressions import (
    Call,
    Extreme,
    Given,
    Negative,
    Pi,
    Power,
    Product,
    Quotient,
    Sum,
)
from grader.engine.prose import Formula
from grader.formats import LANGUAGES
from grader.models import BUNDLED
from grader.rendering import documents, statements
from grader.rendering.writer import Writer
from tests.contract.neighbours import changes_of, neighbour, specs_of
from tests.filling import fill_workbook, filled_table
from tests.messages import has_words
from tests.models.drawn import bundled_spec, exercise_names
from tests.sheets import exercise, key

RANDOM_SPECS = 4
ARITHMETIC = (Given, Line, Pi, Sum, Product, Quotient, Negative, Power, Call, Extreme)
each_model = pytest.mark.parametrize("model", BUNDLED)


@cache
def examples(model):
    return [(spec, exercise(spec)) for spec in specs_of(model, RANDOM_SPECS)]


@cache
def pairs(model):
    """Exercises that differ in one thing. A change that altered a key is not tried again."""
    found, done = [], set()
    for spec, first in examples(model):
        for path, value in changes_of(first.spec):
            change = tuple(key for key in path if isinstance(key, str)), _kind_of(value)
            if change not in done and (other := neighbour(spec, path, value)):
                found.append((path, (spec, first), other))
                done |= {change} if answers(first) != answers(other[1]) else set()
    return found


def _kind_of(value):
    return "number" if isinstance(value, str) and re.fullmatch(r"[-\d/]+", value) else value


def answers(loaded):
    events = loaded.key.events
    return {event.line.id: event.value for event in events if loaded.asks_line(event.line)}


def with_keys(loaded, **keys):
    return replace(loaded, spec=loaded.spec.model_copy(update=keys))


def barest_question(loaded):
    """Without the list of letters, which may differ although it tells no convention."""
    bare = with_keys(loaded, closed_book=True, instruction={"en": "Solve."}, answer_tables=False)
    return re.sub(r"(?s)Notation:.*?(?=[Rr]ound to)", "", grader.sheet(bare, "html", "en"))


@each_model
def test_different_answers_have_different_questions(model):
    alike = []
    for path, (_, first), (_, second) in pairs(model):
        one, other = answers(first), answers(second)
        differs = any(one[id] != other[id] for id in one.keys() & other.keys())
        if differs and barest_question(first) == barest_question(second):
            alike.append(path)
    assert alike == []


def _is_a_calculation(expr):
    return len(expr.nodes()) > 2 and all(isinstance(node, ARITHMETIC) for node in expr.nodes())


@each_model
def test_a_closed_sheet_holds_no_formula_of_an_answer(model):
    """Except in a given, such as a kernel, which its model marks as needed."""
    for _, loaded in examples(model):
        closed = with_keys(loaded, closed_book=True)
        writer, told = Writer(closed, "md", "en"), statements.statement(closed)
        sheet = " ".join(grader.sheet(closed, "md", "en").split())
        for sentence in (*told.task, *told.conventions):
            if sentence.role.is_needed:
                sheet = sheet.replace(" ".join(writer.write(sentence).split()), "")
        lines = [e.line for e in loaded.key.events if loaded.asks_line(e.line)]
        exprs = [line.expr for line in lines if _is_a_calculation(line.expr)]
        formulas = {str(writer.write(Formula(expr))).strip("$") for expr in exprs}
        headings = {str(writer.write(cell.symbol)).strip("$") for cell in loaded.form.cells}
        with_letters = {each for each in formulas - headings if re.search(r"[^\W\d]", each)}
        assert [each for each in (*with_letters, "←", "∑", "Algorithm") if each in sheet] == []


def demands(loaded):
    writer = Writer(loaded, "text", "en")
    whole = loaded.model.statement(loaded.spec).task
    own = {sentence.message for sentence in whole if not sentence.role.is_needed}
    told = statements.statement(loaded).task
    return {each.message: str(writer.write(each)) for each in told if each.message in own}


@each_model
def test_a_task_does_not_demand_what_is_not_asked(model):
    """Where a setting adds values and a sentence, asking for the old values takes it away again."""
    left = set()
    for _, *pair in pairs(model):
        (_, short), (spec, long) = sorted(pair, key=lambda each: len(answers(each[1])))
        few, many = answers(short), answers(long)
        only_adds = len(few) < len(many) and few.items() <= many.items()
        if only_adds and demands(short).keys() < demands(long).keys():
            scored = [id for id in few if long.key.by_id[id].line.cell.kind.skill]
            left |= demands(exercise(spec, ask=scored)).keys() - demands(short).keys()
    assert left == set()


@each_model
def test_asking_for_everything_leaves_every_sentence(model):
    for spec, loaded in examples(model):
        cells = [cell for block in loaded.form.blocks for cell in block.cells]
        names = {cell.name for cell in cells if cell.kind.asked and cell.kind.skill}
        assert demands(exercise(spec, ask=sorted(names))) == demands(loaded)


@each_model
def test_a_closed_sheet_is_translated(model, monkeypatch):
    untranslated, wording = set(), Catalogue.wording

    def watched(catalogue, text):
        if catalogue.forms and has_words(text.message) and text.message not in catalogue.forms:
            untranslated.add(text.message)
        return wording(catalogue, text)

    monkeypatch.setattr(Catalogue, "wording", watched)
    for _, loaded in examples(model):
        for lang in set(LANGUAGES) - {"en"}:
            for instruction in ({}, {"en": "Solve."}):
                closed = with_keys(loaded, closed_book=True, instruction=instruction)
                grader.sheet(closed, "yaml", lang)
    assert untranslated == set()


@pytest.mark.parametrize("name", [name for model in BUNDLED for name in exercise_names(model)])
def test_a_filled_closed_sheet_reads_back_at_full_marks(name, tmp_path):
    spec = bundled_spec(name)
    closed = exercise(spec, closed_book=True, instruction="Find w = 3 values.\n\n1. s = 0")
    (tmp_path / "a.csv").write_text(filled_table(closed, key(closed), "en"), encoding="utf-8")
    (tmp_path / "a.xlsx").write_bytes(grader.sheet(closed, "xlsx", "en"))
    fill_workbook(closed, tmp_path / "a.xlsx", key(closed))
    question = grader.sheet(closed, "md", "en").partition("### ")[0]
    tables = documents.key(closed, "md", "en").partition("### ")[2]
    (tmp_path / "a.md").write_text(f"{question}### {tables}", encoding="utf-8")
    for file in ("a.csv", "a.xlsx", "a.md"):
        result = grader.grade(closed, tmp_path / file, "en")
        assert (file, result.score, result.status) == (file, 1, "graded")
