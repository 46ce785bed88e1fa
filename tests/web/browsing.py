"""Pages in Chromium. With SCREENSHOTS set to a folder, each that is checked is also pictured."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.world import url

expect.set_options(timeout=30_000)

PHONE, DESKTOP = {"width": 375, "height": 740}, {"width": 1280, "height": 800}
TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def new_page(browser, complaints, **options):
    page = browser.new_context(viewport=DESKTOP, **options).new_page()
    page.set_default_timeout(30_000)

    def heard(message):
        if "Content Security Policy" in message.text and "axe" not in message.text:
            complaints.append(message.text)

    def asked(request):
        if not request.url.startswith(("http://127.0.0.1:", "http://localhost:", "data:", "blob:")):
            complaints.append(request.url)

    page.on("console", heard)
    page.on("request", asked)
    page.on("pageerror", lambda error: complaints.append(str(error)))
    return page


def look_at(page, name):
    """Nothing serious for axe-core, and nothing that makes the page scroll sideways."""
    for size, label in ((PHONE, "phone"), (DESKTOP, "desktop")):
        page.set_viewport_size(size)
        page.evaluate(TWO_FRAMES)
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(
                path=Path(folder) / f"{name}-{label}.png", full_page=True, caret="initial"
            )
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"], name
        if size is PHONE:
            found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
            serious = [
                (each["id"], each["nodes"][0]["html"][:200])
                for each in found.response["violations"]
                if each["impact"] in ("serious", "critical")
            ]
            assert serious == [], name


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()
    page.wait_for_load_state()  # and so for its scripts


def go(page, name):
    press(page, name, "link")


def joined(visit, server, member, **options):
    page = visit(server.origin + url("join", member.link), **options)
    page.locator("main button").click()
    page.wait_for_load_state()
    return page


def held_back(page, address):
    """Holds the next request to the address. Calling the result lets it go, or makes it fail."""
    held = []
    page.route(address, lambda route: held.append(route), times=1)

    def release(fails=False):
        while not held:
            page.wait_for_timeout(20)
        return held[0].abort() if fails else held[0].continue_()

    return release


def field(page, id):
    return page.locator(f'[name="v:{id}"]')


def put(page, id, value):
    own = field(page, id)
    if own.evaluate("field => field.tagName") == "SELECT":
        own.select_option(value)
    else:
        own.fill(value if isinstance(value, str) else "; ".join(value) or "none")
