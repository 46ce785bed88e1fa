"""Reads a submission, from a file or from a mapping of ids to values."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from grader.engine.answers import Sheet
from grader.engine.prose import Text
from grader.errors import InputError, Problem
from grader.reading.keyed import read_json, read_yaml
from grader.reading.placing import Placer
from grader.reading.tables import read_table
from grader.specs.exercise import Exercise
from grader.specs.files import read_text

READERS = {
    ".csv": read_table,
    ".tsv": read_table,
    ".txt": read_table,
    ".yaml": read_yaml,
    ".yml": read_yaml,
    ".json": read_json,
}


def read_mapping(exercise: Exercise, work: Mapping[str, Any], language: str) -> Sheet:
    """Takes the answers themselves, or a mapping with `answers` and `student` as a file has."""
    placer = Placer(exercise, None, language)
    if isinstance(work.get("answers"), Mapping):
        placer.sheet.student = None if work.get("student") is None else str(work["student"])
        work = work["answers"]
    slot, put = placer.vocabulary.slot, placer.put
    for id, value in work.items():
        put(slot(id), id, value if type(value) is str else _as_text(value))
    return _finished(exercise, placer)


def read_file(exercise: Exercise, source: str, language: str) -> Sheet:
    """Raises InputError for a file that is no answer sheet at all."""
    reader = READERS.get(Path(source).suffix.lower())
    if reader is None and os.path.isfile(source):
        cause = "this kind of file cannot be read; hand in a CSV, YAML or JSON file"
        raise InputError(Problem(source, 1, cause))
    text = read_text(Path(source), source, language)
    placer = Placer(exercise, source, language)
    (reader or read_table)(placer, text, source)
    return _finished(exercise, placer)


def _finished(exercise: Exercise, placer: Placer) -> Sheet:
    sheet = placer.finish()
    if exercise.student and sheet.student and exercise.student != sheet.student:
        sheet.doubts.append(Text("The sheet names another student: {id}.", id=sheet.student))
    return sheet


def _as_text(value: object) -> str:
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return f"[{'; '.join(map(_as_text, value))}]"
    return "" if value is None else str(value)
