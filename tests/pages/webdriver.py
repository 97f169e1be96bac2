"""The part of Playwright's Page interface that the tests use, implemented with Selenium.

It lets the same tests run in Debian's Firefox and WebKit. Playwright itself can drive only its own
builds of those two browsers.
"""

from dataclasses import dataclass

from looking import eventually
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin

KEYS = {"Space": Keys.SPACE, "Enter": Keys.ENTER, "Escape": Keys.ESCAPE, "Tab": Keys.TAB}
KEYS |= {"Home": Keys.HOME, "End": Keys.END, "PageUp": Keys.PAGE_UP, "Control": Keys.CONTROL}
KEYS |= {f"Arrow{way}": getattr(Keys, way.upper()) for way in ("Left", "Right", "Up", "Down")}
IS_VISIBLE = (
    "(e) => e.getBoundingClientRect().width > 0 && getComputedStyle(e).visibility === 'visible'"
)
# WebKit's driver leaves the held keys out of a wheel event, so this puts Ctrl back in.
CTRL_ON_THE_WHEEL = """() => {
    let value = false;
    addEventListener("keydown", (event) => (value ||= event.key === "Control"));
    addEventListener("keyup", (event) => (value &&= event.key !== "Control"));
    addEventListener("wheel", (event) => Object.defineProperty(event, "ctrlKey", { value }), true);
}"""


@dataclass
class Locator:
    page: "Page"
    selector: str
    index: int = 0

    def nth(self, index):
        return Locator(self.page, self.selector, index)

    def evaluate(self, function):
        return self.evaluate_all(f"(all) => ({function})(all[{self.index}])")

    def evaluate_all(self, function):
        script = f"return ({function})([...document.querySelectorAll(arguments[0])])"
        return self.page.driver.execute_script(script, self.selector)

    def count(self):
        return self.evaluate_all("(all) => all.length")

    def all_text_contents(self):
        return self.evaluate_all("(all) => all.map((e) => e.textContent)")

    def bounding_box(self):
        return self.evaluate("(e) => e.getBoundingClientRect().toJSON()")

    def click(self):
        self.evaluate("(e) => e.closest('svg') || e.scrollIntoView({ block: 'nearest' })")
        box = self.bounding_box()
        self.page.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        ActionChains(self.page.driver).click().perform()


class Page:
    def __init__(self, driver, path, viewport):
        self.driver, self.keyboard, self.mouse = driver, self, self
        driver.get("about:blank")
        ActionChains(driver).reset_actions()  # or a key that one test holds stays down in the next
        if viewport:  # a window cannot be made as small as a phone, but an iframe can
            size = f"width={viewport['width']} height={viewport['height']}"
            frame = f"<body style=margin:0><iframe src={path.name} {size} frameborder=0></iframe>"
            (path := path.with_suffix(".frame.html")).write_text(frame)
        driver.get(path.as_uri())
        if viewport:
            driver.switch_to.frame(0)
        self.evaluate(
            "() => { window.errors = []; onerror = (text) => errors.push(text); focus();"
            " document.styleSheets[0].insertRule('* { transition: none !important }') }"
        )
        if driver.name != "firefox":
            self.evaluate(CTRL_ON_THE_WHEEL)
        if viewport:  # WebKit lets a frame take the focus only after a click in it
            self.click("h1")

    def evaluate(self, function):
        return self.driver.execute_script(f"return ({function})()")

    def set_viewport_size(self, viewport):
        self.driver.switch_to.default_content()
        self.evaluate(f"() => {{ Object.assign(document.querySelector('iframe'), {viewport}) }}")
        self.driver.switch_to.frame(0)

    def locator(self, selector):
        return Locator(self, selector)

    def inner_text(self, selector):
        return self.locator(selector).evaluate("(e) => e.innerText")

    def input_value(self, selector):
        return self.locator(selector).evaluate("(e) => e.value")

    def is_checked(self, selector):
        return self.locator(selector).evaluate("(e) => e.checked")

    def is_visible(self, selector):
        return self.locator(selector).evaluate(IS_VISIBLE)

    def focus(self, selector):
        self.locator(selector).evaluate("(e) => e.focus()")

    def click(self, selector):
        self.locator(selector).click()

    def fill(self, selector, text):
        self.locator(selector).evaluate(
            f"(e) => {{ e.focus(); e.value = {text!r}; e.dispatchEvent(new Event('input')) }}"
        )

    def press(self, key):
        self.type(KEYS[key])

    def type(self, text):
        # WebKit's driver can return before the page has had the keys, so count them as they come.
        self.evaluate(
            "() => { const root = document.documentElement;"
            " root.dataset.keys = 0; root.onkeydown = () => { root.dataset.keys++ } }"
        )
        ActionChains(self.driver, duration=0).send_keys(text).perform()
        root = self.locator("html")
        assert eventually(lambda: root.evaluate("(e) => +e.dataset.keys") >= len(text))

    def move(self, x, y):
        self._at = round(x), round(y)
        actions = ActionChains(self.driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(*self._at)
        actions.perform()

    def down(self, key=None):
        actions = ActionChains(self.driver)
        (actions.key_down(KEYS[key]) if key else actions.click_and_hold()).perform()

    def up(self, key=None):
        actions = ActionChains(self.driver)
        (actions.key_up(KEYS[key]) if key else actions.release()).perform()

    def dblclick(self, x, y):
        self.move(x, y)
        ActionChains(self.driver).double_click().perform()

    def wheel(self, x, y):
        origin = ScrollOrigin.from_viewport(*self._at)
        ActionChains(self.driver).scroll_from_origin(origin, x, y).perform()

    def goto(self, url):
        self.driver.get(url)

    def go_back(self):
        self.driver.back()

    def reload(self):
        self.driver.refresh()

    def title(self):
        return self.driver.title
