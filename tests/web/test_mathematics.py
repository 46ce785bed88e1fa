"""An author's formulas in the service, and the one font for all its pages."""

import gzip

from django.test import Client


def test_the_font_is_kept_by_the_browser_and_allowed_by_the_policy(world):
    reply = Client().get("/static/mathematics.ttf", headers={"Accept-Encoding": "gzip"})
    assert b"MATH" in gzip.decompress(reply.content)[:400]
    assert "max-age=2592000" in reply["Cache-Control"]
    assert "font-src 'self'" in reply["Content-Security-Policy"]
