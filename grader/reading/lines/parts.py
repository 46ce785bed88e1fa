"""Where the letter of a part, such as "(b)", says that the work is."""

from functools import lru_cache

from grader.engine.events import place_id
from grader.engine.forms import Nesting
from grader.specs.exercise import Exercise

_ALPHABETS = ("abcdefghij", "абвгдежзик")


@lru_cache(maxsize=64)
def title_of_part(exercise: Exercise, letter: str) -> Nesting | None:
    """The word of the form, such as `final`, if all the part's values stand under it."""
    index = max(alphabet.find(letter) for alphabet in _ALPHABETS)
    if not 0 <= index < len(exercise.parts):
        return None
    heads = {
        block.place[:1]
        for place, block in exercise.form.places()
        for cell in block.cells_at(place)
        if exercise.skill_of(cell, place_id(place, cell.name)) == exercise.parts[index].skill.name
    }
    head = heads.pop() if len(heads) == 1 else ()
    return head if head and isinstance(head[0], str) else None
