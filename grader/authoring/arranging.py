"""Which task of each pool a variant has, and in what order.

Issued sheets depend on every step here. Variants with consecutive numbers, as groups A, B, … have,
take turns: they get different tasks of a pool, and have no task in the same place.
"""

from collections.abc import Sequence

from grader.authoring.dice import Dice
from grader.specs.exam import Exam, Task


def arranged(exam: Exam, seed: str, number: int) -> list[Task]:
    """The tasks of this variant, numbered as they stand on its sheet."""
    tasks = [
        pool[_in_turn(len(pool), f"{seed} pool {pool[0].place}", number)[0]] for pool in exam.pools
    ]
    if exam.spec.shuffle:
        runs = _runs(tasks)
        tasks = [task for at in _in_turn(len(runs), f"{seed} order", number) for task in runs[at]]
    return [task._replace(number=position) for position, task in enumerate(tasks, 1)]


def _in_turn(count: int, seed: str, number: int) -> list[int]:
    """A random order, which each of `count` consecutive numbers begins at another place."""
    order, start = Dice(seed, number // count).shuffled(range(count)), number % count
    return order[start:] + order[:start]


def _runs(tasks: Sequence[Task]) -> list[list[Task]]:
    """What moves as one. Tasks on the same data stay together, with any that stand between them."""
    last = {task.keys.data: index for index, task in enumerate(tasks) if task.keys.data is not None}
    runs: list[list[Task]] = []
    end = -1
    for index, task in enumerate(tasks):
        if index > end:
            runs.append([])
        runs[-1].append(task)
        end = max(end, index if task.keys.data is None else last[task.keys.data])
    return runs


def layout_of(exam: Exam, tasks: Sequence[Task]) -> list[object]:
    """What tells these tasks from others, besides their specs.

    It is empty for plain exercises and open questions, whose codes rest on the specs alone.
    """
    has_exercises = any(task.exercise for task in tasks)
    found: list[object] = [task.place for task in tasks] if exam.spec.shuffle else []
    for task in tasks:
        is_known_by_its_words = task.choice or not has_exercises
        texts = [task.question, *(task.keys.options or ())] if is_known_by_its_words else []
        words = [str(next(iter(versions.values()), "")) for versions in texts]
        on_its_data = [each.place for each in tasks if each.keys.data == task.keys.data]
        shares_with = on_its_data if task.keys.data is not None else []
        if words or shares_with or task.alternative:
            found.append([task.place, task.alternative, shares_with, task.shared, words])
    return found
