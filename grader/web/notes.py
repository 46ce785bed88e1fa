"""What stands beside each field: how its value was read and, in practice, whether it is right."""

from collections.abc import Mapping

from markupsafe import Markup

from grader.engine.answers import Answer
from grader.engine.forms import split_id
from grader.engine.prose import Text
from grader.marking.results import Result
from grader.marking.verdicts import Verdict
from grader.rendering.feedback import VERDICTS
from grader.rendering.writer import Writer
from grader.web.answer_forms import as_read, name_of, note_id

_NOTE = Markup('<span id="{}" class="note {}"{}>{}</span>')
_SIGN = Markup('<span aria-hidden="true">{}</span><span class="unseen">{}</span> ')
_SAME = str.maketrans("−,", "-.")


class Notes:
    """Without a `result`, nothing here knows the key."""

    def __init__(
        self, writer: Writer, answers: Mapping[str, Answer], result: Result | None
    ) -> None:
        self._writer, self._answers = writer, answers
        self._judged = result.path.by_id if result and result.path else {}

    def at(self, id: str, *, replacing: bool = False) -> Markup:
        verdict, told = self._verdict(id), Markup()
        if verdict:
            told = _SIGN.format(VERDICTS[verdict][0], self._writer.write(VERDICTS[verdict][1]))
        told += self._writer.write(self._reading(id))
        return _NOTE.format(
            note_id(id), verdict or "", Markup(' hx-swap-oob="true"') * replacing, told
        )

    def spoken(self, id: str) -> object:
        """For a screen reader, about the field that was just left."""
        exercise, verdict = self._writer.exercise, self._verdict(id)
        told = list(filter(None, (verdict and VERDICTS[verdict][1], self._reading(id))))
        cell = told and exercise.form.cell_at(*split_id(id))
        return (
            Text("{name}: {value}", name=name_of(exercise, cell, id), value=told) if cell else None
        )

    def _verdict(self, id: str) -> Verdict | None:
        if id not in self._answers:
            return None
        if self._answers[id].value is None:
            return Verdict.UNREADABLE
        return self._judged[id].verdict if id in self._judged else None

    def _reading(self, id: str) -> object:
        """A plain number is read as it stands, which needs no saying."""
        if (answer := self._answers.get(id)) is None:
            return None
        cell = self._writer.exercise.form.cell_at(*split_id(id))
        if answer.value is None or cell is None:
            return answer.problem
        value = as_read(cell, answer)
        is_plain = answer.value == answer.text or (
            self._writer.write(value).translate(_SAME) == answer.text.translate(_SAME)
        )
        return None if is_plain else Text("read as {value}", value=value)
