"""The editor's advice."""

import json

from tests.web.world import url


def test_advice_is_in_the_visitors_language_and_a_specs_words_stay_text(world):
    rows = [["<b>sunny", "no"], ["<b>sunny", "no"], ["<b>suny", "yes"], ["rain", "yes"]]
    spec = json.dumps({"model": "id3", "language": "en", "columns": ["Sky", "Play"], "rows": rows})
    address = url("preview", world.course) + "?advice"
    page = world.staff.post(address, {"spec": spec}, headers={"Accept-Language": "ru"})
    assert "Может быть, «&lt;b&gt;sunny»?" in page.content.decode()
    assert "Узел 1: энтропия" in page.content.decode()
