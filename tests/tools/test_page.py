"""Drives the HTML report in headless Chromium."""
import json
import os
import shutil
import unittest

from support import EXAMPLES, HOSTILE, ToolTest, require

require(["selenium"], ["chromium", "chromedriver"])
from selenium import webdriver  # noqa: E402
from selenium.webdriver import ActionChains, Keys  # noqa: E402
from selenium.webdriver.chrome.service import Service  # noqa: E402
from selenium.webdriver.support.select import Select  # noqa: E402


def start_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = """headless disable-gpu disable-quic no-first-run disable-background-networking disable-sync
               disable-component-update disable-dev-shm-usage window-size=1366,1000""".split()
    for flag in flags + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument("--" + flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class PageTest(ToolTest):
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
        urls = [e["params"]["request"]["url"] for e in events if e["method"] == "Network.requestWillBeSent"]
        self.assertEqual([url for url in urls if not url.startswith("data:")], [self.url])

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent.trim())"
        return self.browser.execute_script(script, selector)

    def pixels(self, name):
        return self.browser.execute_script("return document.getElementById(arguments[0]).toDataURL()", name)

    def test_axes_filter_sort_and_comparison(self):
        self.topofront("search", EXAMPLES / "equal_diameter.toml", "-o", "f.html", "--all", "all.csv")
        header, *rows = self.read_csv("all.csv")
        self.open("f.html")
        self.assertCountEqual(self.texts("#table .design"), [row[0] for row in rows])
        self.assertCountEqual(self.texts("tr.front .design"), [row[0] for row in rows if row[-1] == "1"])

        pictures = {self.pixels("plot")}
        Select(self.find("#y")).select_by_visible_text("links")
        pictures.add(self.pixels("plot"))
        self.find("#log-y").click()
        pictures.add(self.pixels("plot"))
        self.assertEqual(len(pictures), 3)

        self.find("#filter").send_keys("SYMPLECTIC degree <= 40")
        kept = [row for row in rows if row[1] == "symplectic" and int(row[header.index("degree")]) <= 40]
        for _ in range(2):
            self.find("#table th:nth-of-type(2) button").click()
        kept.sort(key=lambda row: -int(row[header.index("nodes")]))
        self.assertEqual(self.texts("#table .design"), [row[0] for row in kept])

        self.find("#table tbody tr:nth-child(1) input").click()
        one_curve = self.pixels("paths")
        self.find("#table tbody tr:nth-child(2) input").send_keys(Keys.SPACE)
        self.assertEqual(self.texts("#compare thead th"), [kept[0][0], kept[1][0]])
        self.assertNotEqual(self.pixels("paths"), one_curve)
        self.assertEqual(self.texts("#paths-note"), [""])

    def test_plot_answers_mouse_and_keyboard(self):
        self.topofront("eval", "slimfly:q=5", "-o", "one.html")
        self.open("one.html")
        ActionChains(self.browser).move_to_element_with_offset(self.find("#plot"), 30, -19).perform()
        self.assertIn("mean_path: 1.8571", self.find("#tip").text)
        ActionChains(self.browser).click().perform()
        self.assertEqual(self.texts("tr.chosen .design"), ["slimfly:q=5"])
        self.find("#plot").send_keys(Keys.ESCAPE, Keys.ARROW_RIGHT, Keys.ENTER)
        self.assertFalse(self.find("#comparison").is_displayed())

    def test_users_text_stays_text_in_a_saved_report(self):
        self.write_scenarios()
        self.topofront("search", "sites.csv", "--csv-dialect", "excel-eu", "-o", "saved.csv")
        self.topofront("report", "saved.csv", "-o", "f.html")
        self.open("f.html")
        self.assertEqual(self.texts("#scenario option"), [HOSTILE, "vast"])
        self.assertEqual(self.texts("img"), [])
        Select(self.find("#scenario")).select_by_visible_text("vast")
        self.assertIn(str(10003**4), self.texts("#table td"))

    def test_fifty_thousand_designs_make_one_page_of_rows(self):
        (self.folder / "c.toml").write_text("[constraints]\nnodes={max=110000}\n[families.torus]\n")
        self.topofront("search", "c.toml", "-o", "f.html", "--all", "all.csv")
        designs = len(self.read_csv("all.csv")) - 1
        self.open("f.html")
        self.assertGreater(designs, 50000)
        self.find("#next").click()
        self.assertIn(f"Rows 101 to 200 of {designs}", self.find("#page").text)

    def test_an_empty_front(self):
        (self.folder / "none.csv").write_text("design,family,nodes,links\n")
        self.topofront("report", "none.csv", "-o", "f.html")
        self.open("f.html")
        self.assertEqual(self.find("#page").text, "No design matches.")


if __name__ == "__main__":
    unittest.main()
