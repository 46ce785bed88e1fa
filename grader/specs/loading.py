"""Loads a spec from text, a path or the bundled exercises, reporting all its errors at once."""

import os
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from grader import models
from grader.engine.solving import UnsolvableError
from grader.errors import InputError, Message, Problem, quoted, suggestion
from grader.models.model import Model
from grader.models.spec import Spec
from grader.specs import model_search
from grader.specs.checks import check_form, check_run, check_shares, check_variants
from grader.specs.exam import Exam, is_an_exam
from grader.specs.exam_loading import Loaders, exam_of
from grader.specs.exercise import Exercise
from grader.specs.files import read_text
from grader.specs.texts.checks import check_texts
from grader.specs.validation import Document
from grader.specs.yaml_tree import parse

MAX_VALUES = 15_000


@cache
def bundled() -> Mapping[str, Traversable]:
    """The bundled exercises by name, such as perceptron/lecture."""
    return _specs_in(models.BUNDLED)


@cache
def bundled_exams() -> Mapping[str, Traversable]:
    """The bundled papers by name, such as exams/machine-learning."""
    return _specs_in(["exams"])


def _specs_in(folders: Iterable[str]) -> Mapping[str, Traversable]:
    root = files("grader.exercises")
    return {
        f"{folder}/{file.name.removesuffix('.yaml')}": file
        for folder in folders
        if (root / folder).is_dir()
        for file in sorted((root / folder).iterdir(), key=lambda file: file.name)
        if file.name.endswith(".yaml")
    }


def _bundled_file(name: str) -> Traversable | None:
    name = name.replace("\\", "/")
    return bundled().get(name) or bundled_exams().get(name)


def bundled_title(name: str) -> str:
    """In English. It is read without solving the exercise, so that a list of all is quick."""
    data = _document_at(name).data
    title = data.get("title", "") if isinstance(data, dict) else ""
    return str(title.get("en", "") if isinstance(title, dict) else title)


def load(spec: str | os.PathLike[str]) -> Exercise | Exam:
    """Load a spec file, or a bundled exercise by its name. Raises InputError."""
    source = os.fspath(spec)
    return _loaded(_document_at(source))


def loads(text: str, source: str = "<spec>") -> Exercise | Exam:
    """Load a spec from its YAML text. Raises InputError."""
    return _loaded(Document(parse(text, source, MAX_VALUES), source))


def _loaded(document: Document) -> Exercise | Exam:
    return _exam(document) if is_an_exam(document.data) else _exercise(document)


def _document_at(source: str) -> Document:
    file = source if os.path.exists(source) else _bundled_file(source)
    folder = Path(str(file)).parent if file else None
    return Document(parse(_text_of(source), source, MAX_VALUES), source, folder)


def _text_of(source: str) -> str:
    if os.path.exists(source):
        return read_text(Path(source), source)
    if file := _bundled_file(source):
        return file.read_text(encoding="utf-8")
    remedy = (
        Message("check the path")
        if Path(source).suffix
        else suggestion(source, [*bundled(), *bundled_exams()])
    )
    raise InputError(
        Problem(
            source, 1, Message("there is no such file or bundled exercise; {remedy}", remedy=remedy)
        )
    )


def _exam(document: Document) -> Exam:
    return exam_of(document, Loaders(bundled().__contains__, _document_at, _model, _exercise))


def _exercise(document: Document) -> Exercise:
    model = _model(document)
    spec = document.validate(model.spec)
    if model.fitted:
        model, spec = _fitted(document, model, spec)
    check_texts(document, spec)
    check_shares(document, model, spec)
    check_variants(document, model, spec)
    exercise = Exercise(model, spec, document.source)
    # These checks build on each other, and on a spec that is whole.
    for check in (check_form, check_run):
        if not document.problems:
            check(document, exercise)
    if document.problems:
        raise InputError(*document.problems)
    return exercise


def _fitted(document: Document, model: Model, spec: Spec) -> tuple[Model, Spec]:
    """The spec's own model, which only a spec without errors can have."""
    assert model.fitted is not None
    if not document.problems:
        try:
            return model.fitted(model, spec)
        except UnsolvableError as error:
            document.report(error.path, str(error))
    raise InputError(*document.problems)


def _model(document: Document) -> Model:
    name = document.data.get("model") if isinstance(document.data, dict) else None
    if isinstance(name, str) and name.lower().endswith((".yaml", ".yml")):
        return _model_in_file(document, name)
    if name in models.BUNDLED or name in models.names():
        try:
            return models.model_named(name)
        except models.BrokenPluginError as error:
            document.report(("model",), str(error))
            raise InputError(*document.problems) from error
    if name is None:
        document.report(
            (), Message("the key 'model' is missing; begin with a line like model: perceptron")
        )
    else:
        meant = model_search.meant_by(str(name))
        cause = Message(
            "unknown model {name}; {remedy}",
            name=quoted(str(name)),
            remedy=model_search.remedy(meant),
        )
        document.report(("model",), cause, named=False)
        # The file's other errors can still be found, against the model that was surely meant.
        if len(meant) == 1:
            return meant[0]
    raise InputError(*document.problems)


def _model_in_file(document: Document, name: str) -> Model:
    """An instructor's own model. Its errors are reported at its own lines."""
    from grader.models.custom.files import model_of

    if document.folder is None:
        cause = Message(
            "only a spec that is a file can name a model's file; paste the algorithm instead"
        )
    elif not os.path.isfile(source := str(document.folder / name)):
        cause = Message(
            "there is no file {name}; give its path from this spec's folder", name=quoted(name)
        )
    elif (
        not isinstance((own := _document_at(source)).data, dict)
        or own.data.get("model") != "custom"
    ):
        cause = Message(
            "{name} is not a model; it must have model: custom and an algorithm", name=quoted(name)
        )
    else:
        return model_of("custom", _exercise(own).spec)
    document.report(("model",), cause)
    raise InputError(*document.problems)
