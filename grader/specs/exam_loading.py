"""Makes an exam's tasks from its keys: exercises on their data, questions, and pools of them."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from grader.engine.expressions import KeyPath
from grader.engine.numbers import ZERO, Number, spell
from grader.errors import InputError, Message, joined, quoted, suggestion
from grader.models.model import Model
from grader.models.spec import Spec, Variants
from grader.specs.choices import Choice, letter_of
from grader.specs.exam import Exam, Task, is_an_exam
from grader.specs.exam_keys import FOR_EVERY_TASK, ExamSpec, OneTask, alternatives_of
from grader.specs.exercise import Exercise
from grader.specs.texts.checks import check_texts
from grader.specs.validation import Document

_ANY_EXERCISE = "bayes/screening"
_GIVEN = "given"  # of an author's own algorithm: each entry in it counts as a key of its own


class Loaders(NamedTuple):
    """The steps that load one exercise. They raise InputError."""

    is_bundled: Callable[[str], bool]
    document_at: Callable[[str], Document]
    model_of: Callable[[Document], Model]
    exercise_of: Callable[[Document], Exercise]


def exam_of(document: Document, loaders: Loaders) -> Exam:
    """Raises InputError."""
    spec = document.validate(ExamSpec)
    check_texts(document, spec)
    pools = [] if document.problems else _Tasks(document, spec, loaders).pools()
    if document.problems:
        raise InputError(*document.problems)
    exercises = (task.exercise for pool in pools for task in pool if task.exercise)
    stand_in = next(exercises, None) or _stand_in(spec, loaders)
    return Exam(spec, document.source, [pool[0] for pool in pools], pools, stand_in)


def _stand_in(exam: ExamSpec, loaders: Loaders) -> Exercise:
    exercise = loaders.exercise_of(loaders.document_at(_ANY_EXERCISE))
    return replace(exercise, spec=exercise.spec.with_value(("language",), exam.language or "en"))


class _Tasks:
    def __init__(self, document: Document, spec: ExamSpec, loaders: Loaders) -> None:
        self._document, self._spec, self._loaders = document, spec, loaders
        self._earlier_specs: list[object] = []
        self._known_keys: dict[str, set[str]] = {}  # of the models that work on each data

    def pools(self) -> list[list[Task]]:
        pools = [self._pool(index) for index in range(len(self._spec.tasks))]
        self._check_keys_of_data()
        if self._document.problems:
            return []
        tasks = [task for pool in pools for task in pool]
        self._check_data_vary_together(tasks)
        languages = (task.exercise.spec.language for task in tasks if task.exercise)
        language = self._spec.language or next(languages, "en")
        return [[self._with_its_choice(task, language) for task in pool] for pool in pools]

    def _pool(self, index: int) -> list[Task]:
        whole, pool = self._spec.tasks[index], list[Task]()
        for alternative, (path, keys) in enumerate(alternatives_of(whole, index), bool(whole.pool)):
            task = Task(
                index + 1, keys.points or whole.points or ZERO, keys, index + 1, alternative
            )
            try:
                task = self._with_its_exercise(task, path) if keys.spec else task
            except InputError as error:
                self._document.problems += error.problems
                continue
            self._check_points(task, path, whole.points or (pool[0].points if pool else None))
            pool.append(task)
        return pool

    def _check_points(self, task: Task, path: KeyPath, of_the_pool: Number | None) -> None:
        if not task.points and task.exercise:
            self._document.report(path, Message("say what it is worth, as in points: 10"))
        elif not task.points:
            self._document.report(path, Message("say what the question is worth, as in points: 4"))
        elif of_the_pool and task.points != of_the_pool:
            self._document.report(
                path,
                Message(
                    "it is worth {number}, and its pool {other}; "
                    "write 'points' only once, beside 'pool'",
                    number=spell(task.points),
                    other=spell(of_the_pool),
                ),
            )

    def _with_its_exercise(self, task: Task, path: KeyPath) -> Task:
        shared = self._borrowed(task.keys, (*path, "spec"))
        document = self._document_of(task.keys, (*path, "spec"), shared)
        tag = f"{task.place}.{task.alternative}" if task.alternative else str(task.place)
        wishes = document.data.get("variants") if isinstance(document.data, dict) else None
        has_own_seed = isinstance(wishes, dict) and "seed" in wishes
        of_the_exam = self._document.data.get("variants", {})
        if isinstance(wishes, dict) and of_the_exam:
            seed = f"{of_the_exam['seed']} {tag}"
            document.data["variants"] = of_the_exam | {"seed": seed} | wishes
        exercise = self._loaders.exercise_of(document)
        own = exercise.spec.with_value(("points",), task.points or exercise.spec.points)
        if of_the_exam and not own.variants and exercise.model.variation:
            seeded = Variants.model_validate(of_the_exam | {"seed": f"{of_the_exam['seed']} {tag}"})
            own = own.with_value(("variants",), seeded)
        elif own.variants and has_own_seed and task.keys.spec in self._earlier_specs:
            # A spec that is used twice varies twice.
            own = own.with_value(("variants", "seed"), f"{own.variants.seed} {tag}")
        if "rounds" in self._spec.look.model_fields_set - own.look.model_fields_set:
            own = own.with_value(("look", "rounds"), self._spec.look.rounds)
        self._earlier_specs.append(task.keys.spec)
        return task._replace(
            points=own.points or ZERO,
            exercise=replace(exercise, spec=own),
            shared=[at for at in shared if at[0] not in Spec.model_fields],
        )

    def _document_of(self, keys: OneTask, path: KeyPath, shared: Sequence[KeyPath]) -> Document:
        exam = self._document
        for_all = [key for key in FOR_EVERY_TASK if key in exam.data]
        if isinstance(keys.spec, dict):
            inherited = [*for_all, *["language"] * ("language" in exam.data)]
            document = self._in_place(keys, path, shared, inherited)
        else:
            beside = str(Path(exam.source).parent / str(keys.spec))
            source = beside if os.path.exists(beside) else str(keys.spec)
            if not os.path.exists(beside) and not self._loaders.is_bundled(source):
                exam.report(
                    path, Message("there is no file {name} beside the exam", name=quoted(source))
                )
                raise InputError()
            document = self._loaders.document_at(source)
            if isinstance(document.data, dict):
                document.data |= {key: exam.data[key] for key in for_all}
        if is_an_exam(document.data):
            exam.report(path, Message("this is an exam itself; name one exercise"))
            raise InputError()
        return document

    def _in_place(
        self, keys: OneTask, path: KeyPath, shared: Sequence[KeyPath], inherited: Sequence[str] = ()
    ) -> Document:
        origins: dict[KeyPath, KeyPath] = {(key,): (key,) for key in inherited}
        origins |= {at: ("data", str(keys.data), *at) for at in shared}
        origins |= {at: (*path, *at) for at in _paths_of_keys(self._document.value_at(path))}
        return self._document.assembled(path, origins)

    def _borrowed(self, keys: OneTask, path: KeyPath) -> list[KeyPath]:
        """The keys of its data that a task's model takes, and that the task does not set."""
        if keys.data is None or not isinstance(keys.spec, dict):
            return []
        own = _paths_of_keys(keys.spec)
        offered = [at for at in _paths_of_keys(self._spec.data[keys.data]) if at not in own]
        known = self._loaders.model_of(self._in_place(keys, path, offered)).spec.model_fields
        self._known_keys.setdefault(keys.data, set()).update(known)
        return [at for at in offered if at[0] in known]

    def _check_keys_of_data(self) -> None:
        used = {each.data for task in self._spec.tasks for each in task.pool or [task]}
        for name, keys in self._spec.data.items():
            if name not in used:
                self._document.report(
                    ("data", name),
                    Message(
                        "no task works on it; add data: {name} to a task, or remove it",
                        name=name[:40],
                    ),
                )
            known = sorted(self._known_keys.get(name, ()))
            for key in (key for key in keys if known and key not in known):
                cause = Message(
                    "none of its tasks takes the key {name}; {remedy}",
                    name=quoted(key),
                    remedy=suggestion(key, known),
                )
                self._document.report(("data", name, key), cause, named=False)

    def _check_data_vary_together(self, tasks: Sequence[Task]) -> None:
        for name in self._spec.data:
            users = (task.exercise for task in tasks if task.keys.data == name)
            if len({each.spec.variants is None for each in users if each}) > 1:
                self._document.report(
                    ("data", name),
                    Message(
                        "only some of its tasks have variants, so it could not stay one table; "
                        "put 'variants' at the top of the exam, or give these tasks their own data"
                    ),
                )

    def _with_its_choice(self, task: Task, language: str) -> Task:
        options, correct = task.keys.options, task.keys.correct
        if options is None or correct is None:
            return task
        in_pool: KeyPath = ("pool", task.alternative - 1) if task.alternative else ()
        path: KeyPath = ("tasks", task.place - 1, *in_pool, "correct")
        choice = Choice(options)
        letters = ", ".join(f"{letter_of(index, language)})" for index in range(len(options)))
        right: set[int] = set()
        for text in [correct] if isinstance(correct, str) else correct:
            if len(meant := choice.meant_by(text, language)) == 1:
                right |= meant
                continue
            said = quoted(text)
            cause = (
                Message("{text} may mean two options", text=said)
                if meant
                else Message("{text} is no option", text=said)
            )
            remedy = Message(
                "write one of {letters}, or several in square brackets", letters=letters
            )
            self._document.report(path, joined([cause, remedy], "; "))
        if len(right) == len(options):
            self._document.report(
                path, Message("ticking everything would earn full marks; add a wrong one")
            )
        return task._replace(choice=Choice(options, frozenset(right), isinstance(correct, list)))


def _paths_of_keys(keys: Mapping[str, object]) -> list[KeyPath]:
    paths: list[KeyPath] = []
    for key, value in keys.items():
        if key == _GIVEN and value and isinstance(value, dict):
            paths += [(key, name) for name in value]
        else:
            paths.append((key,))
    return paths
