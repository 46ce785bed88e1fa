"""What goes into a quiz, whichever system it is for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader.engine.numbers import Number
from grader.engine.prose import Text
from grader.formats import Language
from grader.rendering import any_documents, task_names, texts
from grader.rendering.quizzes.markup import QuizWriter
from grader.rendering.writer import Writer
from grader.specs.exam import Exam, Task
from grader.specs.exercise import Exercise

NO_CARRYING = Text(
    "This quiz cannot carry an error forward: each answer is compared with the key, "
    "so one slip also costs the values that follow from it."
)
FIXED_ROWS = Text("Its rows are fixed, so they reveal the number of epochs or rounds.")


class Pool(NamedTuple):
    """Variants of exercises, and an exam's questions. A student gets one of them all.

    In an exam, `tasks` are those that they come from.
    """

    variants: Sequence[Exercise]
    points: Number | None
    tasks: Sequence[Task] = ()

    @property
    def questions(self) -> list[Task]:
        return [task for task in self.tasks if task.exercise is None]

    @property
    def size(self) -> int:
        return len(self.variants) + len(self.questions)


class Quiz(NamedTuple):
    subject: Exercise | Exam
    pools: Sequence[Pool]
    language: str

    @property
    def writer(self) -> Writer:
        return QuizWriter(any_documents.host(self.subject), self.language)

    @property
    def title(self) -> object:
        return any_documents.title(self.subject, self.writer)

    @property
    def description(self) -> str:
        own = self.text(self.subject.spec.statement) if isinstance(self.subject, Exam) else ""
        limits = f"<p>{self.writer.write(NO_CARRYING)} {self.writer.write(FIXED_ROWS)}</p>"
        return own + limits * any(pool.variants for pool in self.pools)

    def title_of(self, pool: Pool) -> object:
        if not pool.tasks:
            return self.title
        first, *others = pool.tasks
        name = task_names.for_the_class(self.subject, first.place)
        return task_names.with_its_title(name, None if others else first.exercise, self.writer)

    def title_of_variant(self, pool: Pool, index: int) -> object:
        if pool.size == 1 and not pool.variants[0].code:
            return self.title_of(pool)
        variant = Text("Variant {code}", code=pool.variants[index].code or index + 1)
        return Text("{name} · {value}", name=self.title_of(pool), value=variant)

    def title_of_question(self, task: Task) -> Text:
        return task_names.for_the_class(self.subject, task.place, task.alternative)

    def text(self, versions: Mapping[Language, str], *, inline: bool = False) -> str:
        return str(texts.written(versions, self.writer, inline=inline))
