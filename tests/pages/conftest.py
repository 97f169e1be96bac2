import os
import shutil

import pytest
from helpers import hexstack


@pytest.fixture(scope="session")
def browser():
    path = next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
    if not path:
        if os.environ.get("HEXSTACK_REQUIRE_BROWSER"):
            pytest.fail("no Chromium on PATH")
        pytest.skip("no Chromium on PATH, so the replay page cannot be opened")
    sync_api = pytest.importorskip("playwright.sync_api")
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def open_page(browser, tmp_path):
    errors, requests, pages = [], [], []

    def open_page(*arguments, game="", **view):
        path = tmp_path / f"{len(pages)}.html"
        assert hexstack("show", *arguments, "-o", path, stdin=str(game)).returncode == 0
        page = browser.new_page(offline=True, **view)
        pages.append(page)
        page.on("console", lambda message: errors.append(message.text))
        page.on("pageerror", errors.append)
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert errors == []
    assert all(url.startswith("file:") for url in requests)
