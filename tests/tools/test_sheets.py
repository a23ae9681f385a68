"""Gives topofront workbooks that another library wrote."""
import csv
import datetime
import io
import unittest
import xml.dom.minidom
import zipfile

from support import EXAMPLES, ToolTest, require

require(["openpyxl"])
import openpyxl  # noqa: E402

CABLES = [
    ["Device A", "Port A", "Device B", "Port B", "Gb/s"],
    ["leaf", 1, "spine", 1, 400],
    ["leaf", 2, "spine", 2, 400],
    ["spine", 3, "core", 1, 100],
]


class SheetTest(ToolTest):
    def save(self, name, sheets, change=lambda book: None):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        change(book)
        book.save(self.folder / name)

    def refusal(self, *arguments):
        return self.run_topofront(*arguments, code=2).stderr

    def links(self, *arguments):
        return next(csv.DictReader(io.StringIO(self.topofront("eval", *arguments))))["links"]

    def test_the_sheet_is_found_by_its_header_or_named(self):
        self.save(
            "a.xlsx",
            {"Read me": [["Owner", "Networks"], ["Site", "Hall 2"]], "Cables": [["Plan"], []] + CABLES},
        )
        self.assertEqual(self.links("file:a.xlsx"), "3")
        self.save("b.xlsx", {"Old": CABLES[:2], "New": CABLES})
        self.assertIn("'Old', 'New'", self.refusal("eval", "file:b.xlsx"))
        self.assertEqual(self.links("file:b.xlsx", "--sheet", "old"), "1")
        self.save("d.xlsx", {"Leaves": CABLES[:3], "Core": [["Core cables"], CABLES[0], CABLES[3]]})
        self.assertEqual(self.links("file:d.xlsx", "--sheet", "Leaves,Core"), "3")
        self.save(
            "c.xlsx",
            {"Old": CABLES[:2], "New": CABLES},
            lambda book: setattr(book["Old"], "sheet_state", "hidden"),
        )
        self.assertEqual(self.links("file:c.xlsx"), "3")

    def test_cells_merged_down_a_column_each_have_the_text(self):
        self.save("a.xlsx", {"Cables": CABLES}, lambda book: book["Cables"].merge_cells("A2:A3"))
        self.assertEqual(self.links("file:a.xlsx"), "3")

    def test_a_row_that_is_only_merged_cells_is_no_cable(self):
        def merge(book):
            for cells in ["A2:A3", "B2:B3"]:
                book["Cables"].merge_cells(cells)

        self.save("a.xlsx", {"Cables": [["From", "To"], ["leaf", "spine"], [], ["spine", "core"]]}, merge)
        self.assertEqual(self.links("file:a.xlsx"), "2")

    def test_a_date_or_a_formula_without_its_value_is_no_number(self):
        self.save("a.xlsx", {"Sites": [["nodes_max", "q"], [500, datetime.date(2026, 5, 7)]]})
        self.assertIn(
            "a.xlsx:2: q must be a number such as 64 or 0.5, not '2026-05-07'",
            self.refusal("search", "a.xlsx"),
        )
        self.save("b.xlsx", {"Cables": CABLES + [["core", 2, "=A2", 3, 100]]})
        self.assertIn("b.xlsx:5: the formula in column 3", self.refusal("eval", "file:b.xlsx"))

    def test_a_workbook_that_is_cut_short_is_refused(self):
        self.save("a.xlsx", {"Cables": CABLES})
        (self.folder / "b.xlsx").write_bytes((self.folder / "a.xlsx").read_bytes()[:-300])
        self.assertIn("cut short", self.refusal("eval", "file:b.xlsx"))

    def test_every_table_may_be_a_sheet_of_one_workbook(self):
        texts = {
            "parts": (EXAMPLES / "parts.csv").read_text(),
            "sites": "scenario,nodes_max,families\nlab,60,slimfly\n",
            "traffic": "src,dst,bytes\n0,1,0.45\n1,2,7\n",
            "seats": "rank,node,slot\n0,2,0\n1,0,0\n2,1,0\n",
        }
        for name, text in texts.items():
            (self.folder / f"{name}.csv").write_text(text)

        def typed(cell):
            return float(cell) if cell.replace(".", "").isdigit() else cell or None

        self.save(
            "all.xlsx",
            {
                name: [[typed(cell) for cell in row] for row in csv.reader(io.StringIO(text))]
                for name, text in texts.items()
            },
        )
        for command in [
            "bom slimfly:q=5 --catalogue {parts}",
            "search {sites}",
            "map {traffic} mesh:dims=3 --score {seats}",
        ]:
            plain = self.topofront(*command.format(**{name: f"{name}.csv" for name in texts}).split())
            self.assertEqual(
                self.topofront(*command.format(**dict.fromkeys(texts, "all.xlsx")).split()), plain
            )

    def test_any_character_leaves_a_workbook_and_a_picture_well_formed(self):
        (self.folder / "t.csv").write_text(
            "scenario,nodes_max,families\nlab\vB\uffff\ufffe\x01,8,hypercube\n", "utf-8"
        )
        self.topofront("search", "t.csv", "-o", "a.xlsx", "-o", "a.svg")
        with zipfile.ZipFile(self.folder / "a.xlsx") as book:
            parts = [book.read(name) for name in book.namelist()] + [(self.folder / "a.svg").read_bytes()]
        texts = [xml.dom.minidom.parseString(part).toxml() for part in parts]
        self.assertEqual(
            sum("lab B" in text or "lab_x000B_B" in text for text in texts), 6
        )  # four sheets, two pictures


if __name__ == "__main__":
    unittest.main()
