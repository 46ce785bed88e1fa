"""The service on a database of the tests' own: SQLite, or with TEST_POSTGRES set, PostgreSQL."""

import atexit
import os
import shutil
from contextlib import nullcontext
from unittest import mock

import django
import pytest

from tests.web import postgres

FOLDER = postgres.new_folder()
atexit.register(shutil.rmtree, FOLDER, ignore_errors=True)
IS_POSTGRES = bool(os.environ.get("TEST_POSTGRES"))
ENVIRONMENT = {
    "GRADER_DATA": str(FOLDER),
    "GRADER_URL": "",
    "DATABASE_URL": postgres.url_of(FOLDER) if IS_POSTGRES else "",
    "DJANGO_SETTINGS_MODULE": "grader.web.settings",
}
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop in this thread
with mock.patch.dict(os.environ, ENVIRONMENT):
    django.setup()


@pytest.fixture(scope="session")
def installation():
    from django.conf import settings

    from grader.web.installation import start

    with postgres.running(FOLDER) if IS_POSTGRES else nullcontext():
        with mock.patch.dict(os.environ, ENVIRONMENT):
            start()
        settings.ALLOWED_HOSTS.append("testserver")
        yield


@pytest.fixture
def database(installation):
    from tests.web.world import empty

    empty()


@pytest.fixture
def world(database):
    from tests.web.world import World

    return World()


@pytest.fixture(scope="session")
def server(installation):
    """`grader serve` on the same database. The tests run its jobs themselves."""
    from tests.web.servers import Server

    with Server("--processes", "1", "--no-worker", **ENVIRONMENT) as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    path = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    postgres.require("Chromium", path)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser):
    """Opens a page for a new visitor. A script's error, or anything blocked, fails the test."""
    from tests.web.browsing import new_page

    pages, complaints = [], []

    def opened(address, **options):
        pages.append(new_page(browser, complaints, **options))
        pages[-1].goto(address)
        return pages[-1]

    yield opened
    for page in pages:
        page.context.close()
    assert complaints == []
