"""Simulated students at an exported quiz.

`python -m tests.rendering.quiz_takers` prints how many honest ones get full marks.
"""

import random
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import grader
from grader.engine.numbers import Number
from grader.jobs.exporting import export
from grader.rendering.quizzes.canvas import MOST_CHECKPOINTS
from grader.rendering.quizzes.gaps import gaps_of, gaps_without_clues
from grader.rendering.quizzes.spellings import can_be_listed
from grader.rendering.quizzes.tolerance import Window
from grader.rendering.quizzes.weights import checkpoints
from grader.specs.loading import bundled
from tests.contract.student import HABITS, Student
from tests.rendering.quiz_readers import clozes, qti_items


class Fickle(Student):
    """Takes another habit for each line."""

    def take(self, line):
        self.habit = self.dice.choice([habit for habit in HABITS if not habit.extra_places])
        super().take(line)


def typed(value):
    if isinstance(value, tuple):
        return "{" + ", ".join(value) + "}" if value else "∅"
    if isinstance(value, str):
        return value
    return f"{Decimal(int(value.numerator)) / int(value.denominator):f}"


def written(student):
    """By id, or for a coefficient by id and position, what the student puts in a gap."""
    found = {}
    for id, text in student.answers.items():
        cell = student.lines[id].cell
        if cell.monomials:
            coefficients = [Number(Fraction(each)) for each in text]
            first = next(filter(None, coefficients))
            for position, each in enumerate(coefficients):
                ratio = student._short(each / first) if student.habit else each / first
                found[id, position] = typed(ratio)
        elif cell.kind.is_number:
            found[id, None] = typed(Fraction(text))
        else:
            found[id, None] = typed(tuple(text) if cell.is_set else text)
    return found


def sheet_order(exercise):
    """The gaps that the blank sheet's order leads one to expect."""
    events, order = exercise.key.by_id, []
    for place, block in exercise.form.places():
        for cell in block.cells_at(place):
            event = events.get(".".join([*map(str, place), cell.name]))
            if not (event and event.asked and cell.kind.skill) or event.line.ends_run:
                continue
            if not cell.monomials:
                order.append((event.id, None))
                continue
            first = next(i for i, each in enumerate(event.result) if each)
            order += [(event.id, i) for i in range(len(cell.monomials)) if i != first]
    return order


def checkpoint_order(exercise, *, in_blanks):
    gaps = gaps_without_clues(exercise)
    gaps = [g for g in gaps if not in_blanks or can_be_listed(g, exercise.precision)]
    chosen = checkpoints(exercise, gaps, MOST_CHECKPOINTS)
    return [(gap.event.id, gap.term and gap.term.position) for gap in chosen]


def in_moodle(question, order, answers):
    own = [answers.get(each, "1e99") for each in order]
    pairs = zip(question.gaps, own, strict=True)
    return question.score([_as_option(a) if g.kind == "MULTICHOICE" else a for g, a in pairs])


def in_blanks(item, order, answers):
    return item.score([answers.get(each, "") for each in order])


def in_questions(items, order, answers):
    """The points for checkpoints that are questions of their own."""
    pairs = zip(items[1:], (answers.get(each, "1e99") for each in order), strict=True)
    return sum(item.points * item.score([_as_option(a) if item.blanks else a]) for item, a in pairs)


def _as_option(answer):
    return "−1" if answer == "-1" else answer


def measure(count=5):
    full, widths = Counter(), Counter()

    def note(what, score):
        full[what, score > 0.9999] += 1

    for name in bundled():
        moodle, canvas = (export(grader.load(name), to, count, "en") for to in ("moodle", "qti"))
        forms = clozes(moodle.file), qti_items(canvas.file)
        for variant, question, item in zip(moodle.pools[0].variants, *forms, strict=True):
            order, few = sheet_order(variant), checkpoint_order(variant, in_blanks=True)
            for habit in HABITS:
                answers = written(Student(variant, habit).work())
                note("Moodle, steady", in_moodle(question, order, answers))
                note(f"blanks, {habit.extra_places} extra places", in_blanks(item, few, answers))
            for seed in range(10):
                student = Fickle(variant)
                student.dice = random.Random(seed)
                note("Moodle, fickle", in_moodle(question, order, written(student.work())))
            for gap in gaps_of(variant):
                if isinstance(window := gap.accepted, Window) and window.low < window.high:
                    reach = max(window.high - window.key, window.key - window.low)
                    units = reach / variant.precision.unit(window.key)
                    widths[next(f"≤ {n}" for n in (1, 3, 10, 30, 1e99) if units <= n)] += 1
                elif isinstance(window, Window):
                    widths["exact"] += 1
    for what in sorted({what for what, _ in full}):
        print(f"{what}: {full[what, True]} of {full[what, True] + full[what, False]}")
    print("Numeric gaps, by units from the key:", dict(widths))


if __name__ == "__main__":
    measure()
