"""A test with a headless Chromium, which must log no error and fetch nothing."""
import json
import os
import shutil

from support import ToolTest, require

require(["selenium"], ["chromium", "chromedriver"])
from selenium import webdriver  # noqa: E402
from selenium.webdriver import Keys  # noqa: E402
from selenium.webdriver.chrome.service import Service  # noqa: E402


def start_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = """headless disable-gpu disable-quic no-first-run disable-background-networking disable-sync
               disable-component-update disable-dev-shm-usage window-size=1280,1000""".split()
    for flag in flags + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument("--" + flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class BrowserTest(ToolTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def open(self, name):
        self.browser.get("about:blank")
        self.browser.get_log("performance")
        self.url = (self.folder / name).as_uri()
        self.browser.get(self.url)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])
        events = [json.loads(entry["message"])["message"] for entry in self.browser.get_log("performance")]
        urls = {e["params"]["request"]["url"] for e in events if e["method"] == "Network.requestWillBeSent"}
        fetched = {url for url in urls if not url.startswith("data:") and not url.endswith("/other.html")}
        self.assertEqual(fetched, {self.url})

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent.trim())"
        return self.browser.execute_script(script, selector)

    def names(self, rows="tr"):
        """Of the designs in the table, with their other names."""
        names = self.texts(f"#table {rows} .design, #table {rows} .alias")
        return [name.removeprefix("= ") for name in names]

    def pixels(self, name):
        return self.browser.execute_script("return document.getElementById(arguments[0]).toDataURL()", name)

    def set_filter(self, text):
        self.find("#filter").send_keys(Keys.CONTROL, "a")
        self.find("#filter").send_keys(text)
