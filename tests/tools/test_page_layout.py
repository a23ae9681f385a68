"""Where things lie on the page, at 1280 pixels and on paper."""
import base64
import subprocess
import unittest

from browser import BrowserTest
from support import require

require(programs=["pdftotext"])


class LayoutTest(BrowserTest):
    def setUp(self):
        super().setUp()
        (self.folder / "s.csv").write_text(
            "scenario,radix_max,endpoints_min,endpoints_max,bisection_ratio_min,p,minimize,metrics,baseline\n"
            "north hall,16,96,120,0.5,any,cost mean_path,power throughput resilience racks,fattree\n")
        self.topofront("search", "s.csv", "-o", "f.html", "--all", "all.csv")
        self.open("f.html")

    def box(self, selector):
        return self.browser.execute_script(
            "return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()", selector)

    def tick(self, count):
        self.browser.execute_script(
            "[...document.querySelectorAll('#table input')].slice(0, arguments[0]).forEach(e => e.click())",
            count)

    def test_objectives_come_first_and_names_and_headings_stay_in_view(self):
        self.assertEqual(self.texts("#table thead th")[:5],
                         ["design", "cost", "mean path (hops)", "bisection", "servers"])
        self.assertLess(self.box("#sort-endpoints")["right"], 1280)
        self.browser.execute_script("document.getElementById('scroller').scrollTo(2000, 1500)")
        frame = self.box("#scroller")
        self.assertLess(self.box("#table tbody tr")["top"], frame["top"] - 1000)
        self.assertLess(self.box("#table tbody tr")["left"], frame["left"] - 100)
        self.assertAlmostEqual(self.box("#table thead th")["top"], frame["top"], delta=1)
        self.assertAlmostEqual(self.box("#table tbody th")["left"], frame["left"], delta=1)

    def test_ticks_leave_the_table_in_place_and_seven_designs_fit(self):
        self.browser.execute_script("document.getElementById('scroller').scrollIntoView()")
        before = self.box("#table")
        self.tick(8)
        self.assertEqual(self.box("#table"), before)
        self.assertIn("no more fit", self.find("#chosen").text)
        self.assertEqual(len(self.texts("#compare .design")), 7)
        self.assertLess(self.box("#compare thead th:last-child")["right"], 1280)
        markers = "return [...document.querySelectorAll(arguments[0])].slice(0, 7).map(e => e.toDataURL())"
        compared = self.browser.execute_script(markers, "#compare canvas")
        self.assertEqual(compared, self.browser.execute_script(markers, "#table canvas"))
        self.assertEqual(compared[0], self.browser.execute_script(markers, "#legend canvas")[0])

    def test_beaten_designs_say_why_and_do_not_crush_the_front(self):
        reasons = self.texts("#table tr.beaten .reason")
        self.assertGreater(len(reasons), 50)
        self.assertLessEqual({reason.removeprefix("beaten by ") for reason in reasons},
                             set(self.names("tr.front")))
        self.assertIn("computed only for the front", self.find("#key").text)
        self.assertIn("outside this zoom", self.find("#status").text)
        self.find("#zoom").click()
        self.assertNotIn("outside this zoom", self.find("#status").text)

    def test_seven_designs_print_whole_under_their_headings(self):
        self.set_filter("radix>=4")
        self.tick(7)
        pdf = self.browser.execute_cdp_cmd("Page.printToPDF", {"preferCSSPageSize": True})["data"]
        (self.folder / "f.pdf").write_bytes(base64.b64decode(pdf))
        text = subprocess.run(["pdftotext", "-raw", self.folder / "f.pdf", "-"], check=True,
                              capture_output=True, text=True).stdout
        pages = ["".join(page.split()) for page in text.split("\f")]
        tables = [page for page in pages if page.count("beatenby") > 7]
        self.assertGreater(len(tables), 2)
        for page in tables:
            self.assertIn("Scenario:northhall.Filter:radix>=4.design", page)
        for label in self.texts("#table thead th"):
            self.assertTrue(any("".join(label.split()) in page for page in pages if "Designs,part" in page))
        comparison = next(page for page in pages if "Comparison" in page)
        for name in self.texts("#compare .design") + self.texts("#compare tbody tr:last-child td"):
            self.assertIn(name, comparison)

        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.setEmulatedMedia", {"media": ""})
        self.assertGreaterEqual(self.box("#paths")["top"], self.box("#compare")["bottom"])


if __name__ == "__main__":
    unittest.main()
