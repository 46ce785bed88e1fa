"""What goes into a quiz, whichever system it is for."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.engine.numbers import Number
from grader.engine.prose import Text
from grader.rendering import any_documents, statements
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
    """Variants, of which a student gets one. An exam's question for a person has none."""

    variants: Sequence[Exercise]
    points: Number | None
    task: Task | None = None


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
        return f"<p>{self.writer.write(NO_CARRYING)} {self.writer.write(FIXED_ROWS)}</p>"

    def title_of(self, pool: Pool) -> object:
        if pool.task is None:
            return self.title
        return statements.task_title(pool.task.number, pool.task.exercise, self.writer)

    def title_of_variant(self, pool: Pool, index: int) -> object:
        if len(pool.variants) == 1 and not pool.variants[0].code:
            return self.title_of(pool)
        variant = Text("Variant {code}", code=pool.variants[index].code or index + 1)
        return Text("{name} · {value}", name=self.title_of(pool), value=variant)

    def essay(self, pool: Pool) -> str:
        assert pool.task is not None
        return str(statements.in_markdown(pool.task.question, self.writer))
