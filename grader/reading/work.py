"""Reads a submission, from a file or from a mapping of ids to values."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from grader.engine.answers import Sheet
from grader.errors import InputError, Problem
from grader.reading.keyed import read_keyed
from grader.reading.placing import Placer
from grader.reading.tables import read_table
from grader.specs.exercise import Exercise
from grader.specs.files import read_text

READERS = {
    ".csv": read_table,
    ".tsv": read_table,
    ".txt": read_table,
    ".yaml": read_keyed,
    ".yml": read_keyed,
    ".json": read_keyed,
}


def read_mapping(exercise: Exercise, work: Mapping[str, Any]) -> Sheet:
    """Takes the answers themselves, or a mapping with `answers` and `student` as a file has."""
    placer = Placer(exercise, None)
    if isinstance(work.get("answers"), Mapping):
        placer.sheet.student = None if work.get("student") is None else str(work["student"])
        work = work["answers"]
    placer.put_all(work)
    return placer.finish()


def read_file(exercise: Exercise, source: str) -> Sheet:
    """Raises InputError for a file that is no answer sheet at all."""
    path = Path(source)
    reader = READERS.get(path.suffix.lower())
    if reader is None:
        cause = "this kind of file cannot be read; hand in a CSV, YAML or JSON file"
        raise InputError(Problem(source, 1, cause))
    placer = Placer(exercise, source)
    reader(placer, read_text(path, source, exercise.spec.language), source)
    return placer.finish()
