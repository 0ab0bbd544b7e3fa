"""A real browser for the pages' tests."""

import os
import shutil

import pytest

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def missing(what):
    if os.getenv("NAVALWAR_REQUIRE_BROWSER") == "1":
        pytest.fail(f"{what}, and NAVALWAR_REQUIRE_BROWSER=1 requires the browser tests.")
    pytest.skip(f"{what}, so the pages cannot be tested in a browser.")


@pytest.fixture(scope="module")
def browser():
    # Playwright holds the thread's event loop, so it must not outlive a module's tests.
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing("Playwright is not installed")
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        missing("There is no chromium on PATH")
    with sync_playwright() as playwright:
        started = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield started
        started.close()


@pytest.fixture
def page(browser):
    """A tab that fails its test on a console error, or on a request that leaves the page.

    Open files in it with ``page.goto(path.as_uri())``.
    """
    faults = []

    def guard(route):
        request = route.request
        if request.url.startswith("file:") and request.is_navigation_request():
            route.continue_()
        else:
            faults.append(f"request for {request.url}")
            route.abort()

    context = browser.new_context(viewport={"width": 1280, "height": 800}, offline=True)
    context.route("**/*", guard)
    context.on("console", lambda said: said.type == "error" and faults.append(said.text))
    context.on("weberror", lambda raised: faults.append(str(raised.error)))
    yield context.new_page()
    context.close()
    assert not faults
