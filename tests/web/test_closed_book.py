"""The work page tells no more than the printed sheet does."""

import yaml

from tests.sheets import LECTURE
from tests.web.world import text_of, url


def test_the_work_page_obeys_the_closed_book_and_the_instruction(world):
    keys = {"language": "en", "closed_book": True, "instruction": "Teach the unit"}
    assignment = world.assign(yaml.safe_dump(LECTURE | keys | {"answer_tables": False}))
    page = world.student().get(url("work", assignment))
    phrases = ("Update the weights only when", "Train the neuron", "Teach the unit", "Epoch I")
    assert [each in text_of(page) for each in phrases] == [False, False, True, True]
