"""The web UI in a real browser: python3 -m unittest tests.e2e.browser (needs the `dev` extra and Chromium)."""

from tests.e2e import browser_editing, browser_pages, browser_reviewing, browser_state


def load_tests(loader, tests, pattern):
    for module in (browser_reviewing, browser_editing, browser_state, browser_pages):
        tests.addTests(loader.loadTestsFromModule(module))
    return tests
