"""Headless Chromium for tests."""

import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    executable = shutil.which("chromium") or shutil.which("chromium-browser")
    if executable is None:
        pytest.skip("there is no chromium on PATH")
    with playwright.sync_playwright() as driver:
        chromium = driver.chromium.launch(executable_path=executable)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """A fresh tab. The test fails if the page logs an error or asks for anything beyond this machine."""
    tab = browser.new_page()
    tab.set_default_timeout(60_000)
    problems = []

    def refuse(route):
        problems.append(f"request to {route.request.url}")
        route.abort()

    tab.route(lambda url: not url.startswith(("file:", "http://127.0.0.1:", "http://localhost:")), refuse)
    tab.on("pageerror", lambda error: problems.append(str(error)))
    tab.on("console", lambda message: message.type == "error" and problems.append(message.text))
    yield tab
    tab.close()
    assert problems == []
