"""Drives the HTML report in headless Chromium."""
import unittest

from browser import BrowserTest
from support import EXAMPLES, HOSTILE

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait


class PageTest(BrowserTest):
    def test_axes_filter_sort_and_comparison(self):
        self.topofront("search", EXAMPLES / "equal_diameter.toml", "-o", "f.html", "--all", "all.csv")
        header, *rows = self.read_csv("all.csv")
        self.open("f.html")
        self.assertCountEqual(self.names(), [row[0] for row in rows])
        self.assertCountEqual(self.names("tr.front"), [row[0] for row in rows if row[-1] == "1"])

        pictures = {self.pixels("plot")}
        Select(self.find("#y")).select_by_visible_text("links")
        pictures.add(self.pixels("plot"))
        self.find("#log-y").click()
        pictures.add(self.pixels("plot"))
        self.assertEqual(len(pictures), 3)

        self.find("#filter").send_keys("SYMPLECTIC degree <= 40")
        kept = [row for row in rows if row[1] == "symplectic" and int(row[header.index("degree")]) <= 40]
        for _ in range(2):
            self.find("#sort-nodes").click()
        kept.sort(key=lambda row: -int(row[header.index("nodes")]))
        self.assertEqual(self.texts("#table .design"), [row[0] for row in kept])

        self.find("#table tbody tr:nth-child(1) input").click()
        one_curve = self.pixels("paths")
        self.find("#table tbody tr:nth-child(2) input").send_keys(Keys.SPACE)
        self.assertEqual(self.texts("#compare .design"), [kept[0][0], kept[1][0]])
        self.assertNotEqual(self.pixels("paths"), one_curve)
        self.assertEqual(self.texts("#paths-note"), [""])

    def test_plot_answers_mouse_and_keyboard(self):
        self.topofront("eval", "slimfly:q=5", "-o", "one.html")
        self.open("one.html")
        ActionChains(self.browser).move_to_element_with_offset(self.find("#plot"), 34, -19).perform()
        self.assertIn("mean path (hops): 1.857", self.find("#tip").text)
        self.assertNotIn("the front", self.find("body").text)
        ActionChains(self.browser).click().perform()
        self.assertEqual(self.names("tr.chosen"), ["slimfly:q=5"])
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
        self.assertIn("0 designs", self.find("#brief").text)

    def test_filters_are_understood_or_say_that_they_are_not(self):
        self.topofront("eval", "dragonfly:a=4,h=2", "dragonfly:a=40,h=5", "slimfly:q=17", "slimfly:q=19",
                       "slimfly:q=23", "--metrics", "cost,throughput", "-o", "f.html", "-o", "f.csv")
        header, *rows = self.read_csv("f.csv")
        self.open("f.html")

        def where(column, holds):
            return [row[0] for row in rows if holds(float(row[header.index(column)] or "nan"))]

        for text, expected in {
            "endpoints>=15,000": where("endpoints", lambda value: value >= 15000),
            "servers \u2265 15k": where("endpoints", lambda value: value >= 15000),
            "radix==44": where("radix", lambda value: value == 44),
            "slimfly dragonfly endpoints>=15000": where("endpoints", lambda value: value >= 15000),
            "q>=19": ["slimfly:q=19", "slimfly:q=23"],
            "dragonfly a=4": [rows[0][0]],
            "dragonfly:a=4,h=2": [rows[0][0]],
            "family!=slimfly, mean path < 2.5": [rows[0][0]],
            "cost<$12.5M": where("cost", lambda value: value < 12.5e6),
            "throughput>90%": where("throughput", lambda value: value > 0.9),
        }.items():
            self.set_filter(text)
            self.assertEqual((self.names(), self.texts("#filter-note")), (expected, [""]), text)
            self.assertTrue(0 < len(expected) < len(rows), text)
        for text, hint in {
            "radx<=48": 'did you mean "radix"',
            "radix<=many": "needs a number",
            "radix": "give it a bound",
            "throughput>80": "write 80%",
            "slimfy": 'mean "slimfly"',
            "radix<>=4": "such as radix<=48",
            "endpoints>1,5": "needs a number",
        }.items():
            self.set_filter(text)
            self.assertIn(hint, self.find("#filter-note").text)
            self.assertEqual(len(self.names()), len(rows))

    def test_after_back_the_controls_name_what_is_shown(self):
        self.topofront("search", EXAMPLES / "sites.csv", "-o", "f.html")
        (self.folder / "other.html").write_text("<link rel=icon href=data:,>elsewhere")
        self.open("f.html")
        first = self.pixels("plot")
        Select(self.find("#scenario")).select_by_visible_text("department")
        self.set_filter("nodes>=100")
        self.find("#table input").click()

        def view():
            return (Select(self.find("#scenario")).first_selected_option.text, self.texts("#brief dd"),
                    self.find("#filter").get_attribute("value"), self.names(), self.names("tr.chosen"))

        before = view()
        self.assertNotEqual(self.pixels("plot"), first)
        self.browser.get((self.folder / "other.html").as_uri())
        self.browser.back()
        self.assertEqual(view(), before)
        self.browser.refresh()
        self.assertEqual(view(), before)
        self.assertIn("2,000 to 3,000 servers", self.find("#brief").text)
        self.set_filter("nodes>=200")
        WebDriverWait(self.browser, 60).until(lambda browser: "nodes%3E%3D200" in browser.current_url)

    def test_a_scenario_without_a_front_shows_its_nearest_misses(self):
        (self.folder / "s.csv").write_text(
            "scenario,families,nodes_min,nodes_max\nsome,slimfly,10,200\nnone,slimfly,60,90\n")
        self.topofront("search", "s.csv", "-o", "f.html", code=3)
        self.open("f.html")
        Select(self.find("#scenario")).select_by_visible_text("none")
        self.assertIn("No design that was searched meets every constraint", self.find("#brief").text)
        self.assertEqual(self.names(), ["slimfly:q=7", "slimfly:q=5"])
        self.assertEqual(self.texts("#table .reason"), ["misses with 98 switches (needs at most 90)",
                                                        "misses with 50 switches (needs at least 60)"])

    def test_names_of_one_graph_share_a_row(self):
        self.topofront("eval", "hypercube:n=4", "torus:dims=4x4", "hyperx:dims=4x4,p=1", "mesh:mu=2,n=4",
                       "jellyfish:size=16,d=4,p=1", "-o", "f.html")
        self.open("f.html")
        self.assertEqual(self.texts("#table .alias"), ["= torus:dims=4x4", "= mesh:mu=2,n=4"])
        self.set_filter("torus dims=4x4")
        self.assertEqual(self.texts("#table .design"), ["hypercube:n=4"])


if __name__ == "__main__":
    unittest.main()
