"""Opens the pages of `rewrite tap` in one headless Chromium."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By

# `(input x)` hides a value from constant folding. It takes no line, so a test's lines count from 1.
INPUT = "(edef input 't 't :effect :means (lam (x : 't) x)) "


class Page:
    def __init__(self, browser, finished):
        self.browser = browser
        self.status = finished.returncode
        self.errors = finished.stderr

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector):
        (element,) = self.all(selector)
        return element

    def texts(self, selector):
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent.trimEnd())",
            selector,
        )

    def boxes(self, side, *parts):
        """For each box, its name and the text of these parts."""
        rows = self.browser.execute_script(
            """return [...document.querySelectorAll(`#${arguments[0]} .box`)].map(box => arguments[1].map(
                   part => [...box.querySelectorAll(part)].map(each => each.textContent).join(" | ")))""",
            side,
            ["b", *parts],
        )
        return [tuple(row) for row in rows]

    def link(self, text):
        return self.browser.find_element(By.LINK_TEXT, text)

    def tab(self, phase):
        return self.browser.find_element(By.XPATH, f"//button[.='{phase}']")

    def press(self, *keys):
        webdriver.ActionChains(self.browser, duration=0).send_keys(*keys).perform()
        return self.browser.switch_to.active_element

    def is_in_sight(self, element):
        return self.browser.execute_script(
            """const {left, top} = arguments[0].getBoundingClientRect();
               return arguments[0].contains(document.elementFromPoint(left + 8, top + 8))""",
            element,
        )


@pytest.fixture(scope="session")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in [
        "headless",
        "disable-gpu",
        "disable-dev-shm-usage",
        "disable-component-update",
        "window-size=1400,1000",
    ]:
        options.add_argument("--" + flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    # With the driver's path, Selenium does not try to download one.
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


@pytest.fixture
def tap(browser, tmp_path):
    def open_page(program, *arguments):
        (tmp_path / "in.ks").write_text(INPUT + program.lstrip("\n"), encoding="utf-8")
        command = ["rewrite", "tap", "in.ks", "-o", "page.html", *arguments]
        finished = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert (tmp_path / "page.html").exists(), finished.stderr
        browser.get((tmp_path / "page.html").as_uri())
        return Page(browser, finished)

    yield open_page
    # An error in the script is logged, and so is a load that the page's policy refuses.
    assert browser.get_log("browser") == []
