"""Fills in the product's own blank sheets, as a student would who has these answers."""

import csv
import io
import re

import openpyxl

import grader
from grader.engine.events import place_id
from grader.engine.forms import Axis


def typed(value):
    return value if isinstance(value, str) else f"[{'; '.join(value)}]"


def filled_yaml(exercise, answers, lang):
    return re.sub(
        r"(?m)^  ([\w.]+):$",
        lambda key: f"{key[0]} {typed(answers.get(key[1], ''))}",
        grader.sheet(exercise, "yaml", lang),
    )


def filled_table(exercise, answers, lang):
    separator, depth = "," if lang == "en" else ";", len(exercise.form.axes)
    rows = csv.reader(io.StringIO(grader.sheet(exercise, "csv", lang)), delimiter=separator)
    header, *body = (row for row in rows if not row[0].startswith("#"))
    for row in body:
        counters = list(zip(header[:depth], row, strict=False))
        for column, title in list(enumerate(header))[depth:]:
            row[column] = row[column] or _answer(exercise, answers, counters, title)
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows([header, *body])
    return out.getvalue()


def fill_workbook(exercise, path, answers):
    book = openpyxl.load_workbook(path)
    fill_worksheet(exercise, book.active, answers)
    book.save(path)


def fill_worksheet(exercise, worksheet, answers):
    """Types into the cells that are formatted as text."""
    titles = []
    axes = [exercise.form.title_of(axis, exercise.spec.letters) for axis in exercise.form.axes]
    for row in worksheet.iter_rows():
        if row[0].font.bold:
            titles = [cell.value for cell in row]
        texts = ["" if cell.value is None else str(cell.value) for cell in row]
        counters = [each for each in zip(titles, texts, strict=False) if each[0] in axes]
        for cell, title in zip(row, titles, strict=False):
            if cell.number_format == "@" and cell.value is None:
                cell.value = _answer(exercise, answers, counters[: len(axes)], title) or None


def _answer(exercise, answers, counters, name):
    """`counters` are the row's first cells, each with the title of its column."""
    blocks = [block for block in exercise.form.blocks if name in block.by_name]
    for block in sorted(blocks, key=lambda block: -len(block.place)):
        place = _place(exercise.form, block, counters)
        if place is not None and place_id(place, name) in answers:
            return typed(answers[place_id(place, name)])
    return ""


def _place(form, block, counters):
    """None unless the row is one of the block's. A plain form's row has its round's values too."""
    is_under_a_word = form.is_plain or any(isinstance(part, str) for part in block.place)
    texts = [text for title, text in counters if text and (is_under_a_word or title != "part")]
    if not is_under_a_word and dict(counters).get("part") in {
        b.place[0] for b in form.blocks if b.place
    }:
        return None
    if len(texts) < len(block.place) or (len(texts) > len(block.place) and not form.is_plain):
        return None
    pairs = list(zip(block.place, texts, strict=False))
    if not all(
        text.isdecimal() if isinstance(part, Axis) else text == part for part, text in pairs
    ):
        return None
    return tuple(
        int(text) + 1 - part.first if isinstance(part, Axis) else part for part, text in pairs
    )
