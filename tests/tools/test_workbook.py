"""Reads the workbook back with openpyxl and, where it is installed, opens the reports in LibreOffice."""
import shutil
import subprocess
import unittest
import zipfile

from support import EXAMPLES, HOSTILE, ToolTest, require

require(["openpyxl"])
import openpyxl  # noqa: E402


class WorkbookTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.write_scenarios()
        self.topofront("search", "sites.csv", "-o", "front.xlsx", "-o", "front.csv", "--all", "all.csv")

    def assert_holds(self, sheet, name, marked=False):
        """With `marked`, text still has the apostrophe that protects it in a CSV file."""
        header, *rows = self.read_csv(name)
        cells = list(sheet.iter_rows())
        self.assertEqual([cell.value for cell in cells[0]], header)
        self.assertEqual(len(cells), len(rows) + 1)
        for row, found in zip(rows, cells[1:]):
            for column, text, cell in zip(header, row, found):
                is_long = text.isdigit() and len(text) > 15
                is_tiny = column == "moore_ratio" and text != "" and float(text) < 1e-300
                if text == "":
                    self.assertIsNone(cell.value)
                elif column in ("scenario", "design", "family") or is_long or is_tiny:
                    value = cell.value.lstrip("'").replace(",", ".") if marked else cell.value
                    self.assertEqual(cell.data_type, "s")
                    self.assertEqual(value, text.lstrip("'").replace(",", "." if marked else ","))
                else:
                    self.assertEqual(cell.value, float(text))

    def test_sheets_hold_the_reports(self):
        book = openpyxl.load_workbook(self.folder / "front.xlsx")
        self.assertEqual(book.sheetnames, ["Front", "Summary", "Chart", "Feasible", "About"])
        self.assert_holds(book["Front"], "front.csv")
        self.assert_holds(book["Feasible"], "all.csv")
        self.assertEqual(book["Front"]["A2"].value, HOSTILE)
        self.assertEqual(book["Front"].freeze_panes, "C2")
        self.assertEqual(book["Front"].auto_filter.ref, book["Front"].dimensions)
        about = list(book["About"].values)
        self.assertIn(("constraint", "nodes <= 200", None), about)
        self.assertIn("hops", [row[2] for row in about if row[0] == "column mean_path"])
        chart = zipfile.ZipFile(self.folder / "front.xlsx").read("xl/charts/chart1.xml").decode()
        self.assertIn("<c:scatterChart>", chart)
        self.assertEqual(chart.count("<c:ser>"), 3)  # two families, and the edge of the front

    def test_it_opens_with_the_decision_and_names_its_catalogue(self):
        self.topofront("init", "plan.toml", "--radix", 32, "--endpoints", 400)
        self.topofront("search", "plan.toml", "--catalogue", EXAMPLES / "parts.csv", "-o", "plan.xlsx",
                       "--floor", "slack_m=1.5", "--by-family", "rivals.csv", "--price-flips", "flips.csv")
        book = openpyxl.load_workbook(self.folder / "plan.xlsx")
        self.assertEqual(book.sheetnames, ["Front", "Summary", "Chart", "Families", "Prices", "About"])
        self.assertEqual([sheet.title for sheet in book if sheet.sheet_view.tabSelected], ["Summary"])
        lines = {row[0]: row[1] for row in book.active.values if row[0]}
        self.assertIn("400 to 500 servers", lines["Question"])
        self.assertIn("Against the baseline", lines["Lowest cost"])
        self.assertEqual(lines["Prices"], "From parts.csv.")
        self.assertEqual(lines["Design"], "Cost")
        cheapest = min(list(book["Front"].values)[1:], key=lambda row: lines.get(row[0], float("inf")))
        self.assertTrue(lines["Lowest cost"].startswith(cheapest[0]))
        self.assertIn(("catalogue", "parts.csv", None), list(book["About"].values))
        self.assertIn(("floor", "slack_m = 1.5", None), list(book["About"].values))
        for sheet, name in (("Families", "rivals.csv"), ("Prices", "flips.csv")):
            self.assertEqual(book[sheet].max_row, len(self.read_csv(name)))

    def test_a_saved_report_gives_the_same_sheets_and_a_rerun_the_same_bytes(self):
        self.topofront("report", "all.csv", "-o", "again.xlsx")
        self.assert_holds(openpyxl.load_workbook(self.folder / "again.xlsx")["Front"], "front.csv")
        self.topofront("search", "sites.csv", "-o", "rerun.xlsx", "--all", "all.csv", "--threads", 3)
        self.assertEqual((self.folder / "rerun.xlsx").read_bytes(), (self.folder / "front.xlsx").read_bytes())

    @unittest.skipUnless(shutil.which("soffice"), "LibreOffice is not installed")
    def test_libreoffice_changes_no_value(self):
        self.topofront("search", "sites.csv", "--csv-dialect", "excel", "-o", "us.csv")
        self.topofront("search", "sites.csv", "--csv-dialect", "excel-eu", "-o", "eu.csv")
        # The separator, the quote, UTF-8, the first line, the language, and: detect dates and the like.
        filters = {"front.xlsx": [], "us.csv": ["--infilter=CSV:44,34,76,1,,1033,false,true"],
                   "eu.csv": ["--infilter=CSV:59,34,76,1,,1031,false,true"]}
        for name, options in filters.items():
            command = ["soffice", f"-env:UserInstallation={self.folder.as_uri()}/profile", "--headless"]
            command += options + ["--convert-to", "xlsx", "--outdir", "opened", name]
            subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
            opened = openpyxl.load_workbook((self.folder / "opened" / name).with_suffix(".xlsx"))
            self.assert_holds(opened.worksheets[0], "front.csv", marked=name.endswith(".csv"))


if __name__ == "__main__":
    unittest.main()
