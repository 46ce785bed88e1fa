"""An author's formulas in the service, and the one font for all its pages."""

import gzip

from django.test import Client

from tests.web.browsing import go, joined
from tests.web.world import spec


def test_the_font_is_kept_by_the_browser_and_allowed_by_the_policy(world):
    reply = Client().get("/static/mathematics.ttf", headers={"Accept-Encoding": "gzip"})
    assert b"MATH" in gzip.decompress(reply.content)[:400]
    assert "max-age=2592000" in reply["Cache-Control"]
    assert "font-src 'self'" in reply["Content-Security-Policy"]


def test_a_students_page_sets_a_formula_in_that_font(visit, server, world):
    cases = r"$$y = \begin{cases} \given{bias} & a \\ -100 & b \end{cases}$$"
    world.assign(spec(statement=cases), title="Cases")
    page = joined(visit, server, world.students[0])
    go(page, "Cases")
    loaded = "document.fonts.ready.then(all => [...all].map(font => font.status))"
    assert page.evaluate(loaded) == ["loaded"]
    first, second = (page.locator("mtr").nth(row).locator("mtd > *").first for row in (0, 1))
    assert first.bounding_box()["x"] == second.bounding_box()["x"]
