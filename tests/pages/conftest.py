"""The pages open in Chromium, and with --slow in Firefox and WebKit too."""

import glob
import importlib
import os
import shutil

import pytest
from helpers import hexstack
from looking import settle


def pytest_generate_tests(metafunc):
    others = ["firefox", "webkit"] * metafunc.config.getoption("slow")
    metafunc.parametrize("browser", ["chromium", *others], indirect=True)


def give_up(reason):
    """Skip the test, unless HEXSTACK_REQUIRE_BROWSER is set: CI must not pass by skipping."""
    if os.environ.get("HEXSTACK_REQUIRE_BROWSER"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    return path or give_up(f"no {names[0]} on PATH, so the page cannot be opened in that browser")


def library(name):
    try:
        return importlib.import_module(name)
    except ImportError as error:
        reason = f"{error}, so no browser can be driven"
    return give_up(reason)


@pytest.fixture(scope="session")
def chromium():
    path = program("chromium", "chromium-browser", "google-chrome")
    with library("playwright.sync_api").sync_playwright() as playwright:
        # Playwright's default flag would lift the limit on how fast the address may change.
        hidden = ["--disable-ipc-flooding-protection"]
        yield playwright.chromium.launch(executable_path=path, ignore_default_args=hidden)


@pytest.fixture(scope="session")
def firefox():
    webdriver = library("selenium.webdriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        driver.set_window_size(1500, 1000)
        yield driver


@pytest.fixture(scope="session")
def webkit():
    webdriver = library("selenium.webdriver")
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    if not os.environ.get("DISPLAY"):
        give_up("WebKit needs a display, such as that of xvfb-run")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = glob.glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")[0]
    options.add_argument("--automation")
    with webdriver.WebKitGTK(options, service) as driver:
        driver.set_window_size(1500, 1000)
        yield driver


@pytest.fixture
def browser(request):
    return request.param


@pytest.fixture
def only_chromium(browser):
    if browser != "chromium":
        pytest.skip("only Chromium's driver can do this")


@pytest.fixture
def open_page(request, browser, tmp_path):
    errors, requests, pages = [], [], []
    opener = request.getfixturevalue(browser)

    def open_page(*arguments, game="", **view):
        path = tmp_path / f"{len(pages)}.html"
        assert hexstack("show", *arguments, "-o", path, stdin=str(game)).returncode == 0
        if browser != "chromium":
            from webdriver import Page

            pages.append(Page(opener, path, view.get("viewport")))
            settle(pages[-1])
            return pages[-1]
        page = opener.new_page(offline=True, **view)
        pages.append(page)
        page.on("console", lambda message: errors.append(message.text))
        page.on("pageerror", errors.append)
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        settle(page)
        return page

    yield open_page
    for page in pages:
        errors += page.evaluate("() => window.errors ?? []")
        if browser == "chromium":
            page.close()
    assert errors == []
    assert all(url.startswith("file:") for url in requests)
