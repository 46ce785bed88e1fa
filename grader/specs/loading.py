"""Loads a spec from text, a path or the bundled exercises, reporting all its errors at once."""

import os
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from grader import models
from grader.engine.decisions import YES
from grader.engine.events import Sort
from grader.engine.forms import split_id
from grader.engine.solving import UnsolvableError
from grader.errors import InputError, Problem, nearest, quoted, suggestion
from grader.models.fields import intact, sound
from grader.models.model import Model
from grader.models.spec import Spec, Variants
from grader.models.variation import key_of
from grader.specs.exam import Exam, ExamSpec, Task
from grader.specs.exercise import Exercise
from grader.specs.files import read_text
from grader.specs.validation import Document
from grader.specs.yaml_tree import parse

MAX_VALUES = 15_000
MAX_FORM_CELLS = 200_000


@cache
def bundled() -> Mapping[str, Traversable]:
    """The bundled exercises by name, such as perceptron/lecture."""
    root = files("grader.exercises")
    return {
        f"{model}/{file.name.removesuffix('.yaml')}": file
        for model in models.BUNDLED
        for file in sorted((root / model).iterdir(), key=lambda file: file.name)
        if file.name.endswith(".yaml")
    }


def load(spec: str | os.PathLike[str]) -> Exercise | Exam:
    """Load a spec file, or a bundled exercise by its name. Raises InputError."""
    return loads(_text_of(os.fspath(spec)), os.fspath(spec))


def loads(text: str, source: str = "<spec>") -> Exercise | Exam:
    """Load a spec from its YAML text. Raises InputError."""
    document = Document(parse(text, source, MAX_VALUES), source)
    return _exam(document) if _is_an_exam(document) else _exercise(document)


def _text_of(source: str) -> str:
    if os.path.exists(source):
        return read_text(Path(source), source)
    if file := bundled().get(source.replace("\\", "/")):
        return file.read_text(encoding="utf-8")
    remedy = "check the path" if Path(source).suffix else suggestion(source, bundled())
    raise InputError(Problem(source, 1, f"there is no such file or bundled exercise; {remedy}"))


def _is_an_exam(document: Document) -> bool:
    return (
        isinstance(document.data, dict)
        and "tasks" in document.data
        and "model" not in document.data
    )


def _exam(document: Document) -> Exam:
    spec, tasks = document.validate(ExamSpec), []
    for index, task in enumerate([] if document.problems else spec.tasks):
        try:
            exercise = _task(document, spec, index) if task.spec else None
        except InputError as error:
            document.problems += error.problems
            continue
        if points := task.points or (exercise and exercise.spec.points):
            tasks.append(Task(index + 1, points, exercise, task.question or {}))
        elif not document.problems:
            document.report(("tasks", index), "say what it is worth, as in points: 10")
    if document.problems:
        raise InputError(*document.problems)
    return Exam(spec, document.source, tasks)


def _task(exam: Document, spec: ExamSpec, index: int) -> Exercise | None:
    """The exam's seed serves each task that has none of its own. A spec used twice varies twice."""
    task = spec.tasks[index]
    beside = str(Path(exam.source).parent / str(task.spec))
    source = beside if os.path.exists(beside) else str(task.spec)
    if not os.path.exists(beside) and source not in bundled():
        exam.report(("tasks", index, "spec"), f"there is no file {quoted(source)} beside the exam")
        return None
    document = Document(parse(_text_of(source), source, MAX_VALUES), source)
    if _is_an_exam(document):
        exam.report(("tasks", index, "spec"), "this is an exam itself; name one exercise")
        return None
    exercise = _exercise(document)
    own = exercise.spec.with_value(("points",), task.points or exercise.spec.points)
    if spec.variants and not own.variants and exercise.model.variation:
        own = own.with_value(("variants",), Variants(seed=f"{spec.variants.seed} {index + 1}"))
    elif own.variants and task.spec in (earlier.spec for earlier in spec.tasks[:index]):
        own = own.with_value(("variants", "seed"), f"{own.variants.seed} {index + 1}")
    return replace(exercise, spec=own)


def _exercise(document: Document) -> Exercise:
    model = _model(document)
    spec = document.validate(model.spec)
    _check_shares(document, model, spec)
    _check_variants(document, model, spec)
    exercise = Exercise(model, spec, document.source)
    # These checks build on each other, and on a spec that is whole.
    for check in (_check_form, _check_run):
        if not document.problems:
            check(document, exercise)
    if document.problems:
        raise InputError(*document.problems)
    return exercise


def _model(document: Document) -> Model:
    name = document.data.get("model") if isinstance(document.data, dict) else None
    if name in models.BUNDLED or name in models.names():
        try:
            return models.model_named(name)
        except models.BrokenPluginError as error:
            document.report(("model",), str(error))
            raise InputError(*document.problems) from error
    if name is None:
        document.report((), "the key 'model' is missing; begin with a line like model: perceptron")
    else:
        remedy = suggestion(str(name), models.names())
        document.report(("model",), f"unknown model {quoted(str(name))}; {remedy}", named=False)
        # The file's other errors can still be found, against the model that was surely meant.
        if meant := nearest(str(name), models.BUNDLED):
            return models.model_named(meant)
    raise InputError(*document.problems)


def _check_shares(document: Document, model: Model, spec: Spec) -> None:
    skills = [skill.name for skill in model.skills]
    for name in spec.marking.shares if sound(spec.marking) and sound(spec.marking.shares) else ():
        if name not in skills:
            unknown = f"there is no skill {quoted(name)}; {suggestion(name, skills)}"
            document.report(("marking", "shares", name), unknown)


def _check_variants(document: Document, model: Model, spec: Spec) -> None:
    if spec.variants is None or not intact(spec.variants):
        return
    if model.variation is None:
        document.report(("variants",), "this model has no variants; remove the key")
        return
    paths = model.variation.paths
    ranged = sorted({key_of(path) for path in paths if path not in model.variation.columns})
    keys = sorted(
        {key for path in (*paths, *model.variation.negated) for key in path.split(".")} - {"*"}
    )
    for name in spec.variants.ranges:
        if name not in ranged:
            remedy = suggestion(name, ranged) if ranged else "this model's variants take none"
            document.report(("variants", "ranges", name), f"it has no range; {remedy}")
    for index, name in enumerate(spec.variants.keep):
        if name not in keys:
            cause = f"{quoted(name)} never varies; {suggestion(name, keys)}"
            document.report(("variants", "keep", index), cause)


def _check_form(document: Document, exercise: Exercise) -> None:
    form = exercise.form
    if form.size > MAX_FORM_CELLS:
        document.report(
            (),
            f"the answer sheet would pass the limit of {MAX_FORM_CELLS:,} events; "
            "use fewer samples, inputs or rounds",
        )
    names = list(exercise.askable) if exercise.spec.ask else []
    for index, entry in enumerate(exercise.spec.ask or ()):
        if document.is_full:
            return
        if entry not in names and not form.cell_at(*split_id(entry[:60])):
            remedy = suggestion(entry.rpartition(".")[2], names)
            if entry.rpartition(".")[2] in names:
                remedy = "check its place against the blank sheet"
            document.report(("ask", index), f"there is no value {quoted(entry)}; {remedy}")


def _check_run(document: Document, exercise: Exercise) -> None:
    try:
        key = exercise.key
    except UnsolvableError as error:
        document.report(error.path, str(error))
        return
    if any(e.line.cell.kind.sort is Sort.GOAL and e.result != YES for e in key.events):
        document.report((), "the spec's own example does not do what the task asks; mend it")
    kinds = ((event.line.cell.kind, event.asked) for event in key.events)
    skills = {kind.skill for kind, asked in kinds if asked or kind.sort is Sort.GOAL} - {None}
    if not skills:
        document.report(("ask",), "the solution has none of these values; ask for others")
    elif not any(exercise.shares[skill] for skill in skills if skill):
        document.report(("marking",), "every skill that is asked for has a share of 0; raise one")
