"""Part of a workbook that cannot be counted is left out and named, and spoils no other."""

import io
from zipfile import ZipFile

import pytest
import xlsxwriter
import xlwt
from odf import opendocument, table, text

from calculator.audit.blank_sheet import blank_sheet
from tests.sheets.saving import as_ods, findings, summary

GRID = [["甲", "乙", "丙"], [6, -3, -3], [-2, 4, -2]]
UNWORKED = 'table:formula="of:=-[.A7]"'
TOTALS = {"甲": "4", "乙": "1", "丙": "-5"}


def workbook(change):
    output = io.BytesIO()
    with xlsxwriter.Workbook(output) as book:
        change(book, filled(book, "今晚"))
    return output.getvalue()


def filled(book, name):
    sheet = book.add_worksheet(name)
    for number, row in enumerate(GRID):
        sheet.write_row(number, 0, row)
    return sheet


def rewritten(content, old, new):
    output = io.BytesIO()
    with ZipFile(io.BytesIO(content)) as source, ZipFile(output, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new))
    assert output.getvalue().count(new) == 1
    return output.getvalue()


def a_calendar(book, _sheet):
    book.add_worksheet("考勤").write_row(0, 0, range(366))


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda book, _sheet: filled(book, "备份").hide(), "备份"),
        (a_calendar, "考勤"),
        (lambda _book, sheet: sheet.write("XFD1048576", "x"), "XFD1048576"),
    ],
)
def test_the_rest_is_read(change, named):
    found = summary(workbook(change))

    assert found["totals"] == TOTALS
    assert named in " ".join(found["assumed"])


def test_a_copy_that_is_not_hidden_is_a_doubt():
    assert summary(workbook(lambda book, _sheet: filled(book, "备份")))["ambiguous"]


def test_a_date_that_is_none_spoils_nothing():
    def add(book, sheet):
        sheet.write("D1", "日期")
        sheet.write("D2", 1e15, book.add_format({"num_format": "yyyy-mm-dd"}))

    assert summary(workbook(add))["totals"] == TOTALS


def test_a_row_of_errors_is_unreadable():
    def add(_book, sheet):
        for column in range(3):
            sheet.write_formula(3, column, "=#REF!", None, "#REF!")

    assert [x["status"] for x in findings(workbook(add))] == ["unchecked"] * 2 + ["unreadable"]


def test_a_formula_with_no_stored_value_is_not_a_zero():
    def add(_book, sheet):
        sheet.write_row(3, 0, [2, -2])
        sheet.write_formula(3, 2, "=-A4-B4", None, 777)

    content = rewritten(workbook(add), b"</f><v>777</v>", b"</f><v/>")

    assert findings(content)[-1]["status"] == "unreadable"


def test_the_blank_sheets_examples_and_help_are_no_hands():
    found = summary(blank_sheet())

    assert found["hands"] == 0
    assert found["totals"] == {}
    assert len(found["assumed"]) == 1
    assert "示例" in found["assumed"][0]


def test_merged_cells_are_filled_in_ods():
    rows = [
        ["东家", "南家", "东家得分", "南家得分"],
        ["甲", "乙", "3", "-3"],
        [None, None, "1", "-1"],
    ]
    book, sheet, output = (
        opendocument.OpenDocumentSpreadsheet(),
        table.Table(name="a"),
        io.BytesIO(),
    )
    for row in rows:
        sheet.addElement(line := table.TableRow())
        for value in row:
            spans = {"numberrowsspanned": 2} if value in ("甲", "乙") else {}
            cell = (
                table.TableCell(valuetype="string", **spans) if value else table.CoveredTableCell()
            )
            if value:
                cell.addElement(text.P(text=value))
            line.addElement(cell)
    book.spreadsheet.addElement(sheet)
    book.write(output)

    assert summary(output.getvalue())["totals"] == {"甲": "4", "乙": "-4"}


def test_a_row_of_errors_is_unreadable_in_xls_too():
    book, output = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("今晚")
    for number, row in enumerate(GRID):
        for column, value in enumerate(row):
            sheet.write(number, column, value)
    for column in range(3):
        sheet.row(4).set_cell_error(column, "#REF!")
    book.save(output)

    assert summary(output.getvalue())["faulty_rows"] == [5]


def test_an_ods_has_its_repeated_rows_its_errors_and_its_formulas_with_no_value():
    def cell(attributes, shown=""):
        text = shown and f"<text:p>{shown}</text:p>"
        return f"<table:table-cell {attributes}>{text}</table:table-cell>"

    def figure(number):
        return cell(f'office:value-type="float" office:value="{number}"', str(number))

    error = cell(
        'table:formula="of:=1/0" office:value-type="string" office:string-value=""', "#DIV/0!"
    )
    more = (
        f'<table:table-row table:number-rows-repeated="2">{figure(1)}{figure(-1)}</table:table-row>'
        f"<table:table-row>{figure(0)}{error}</table:table-row>"
        f"<table:table-row>{figure(0)}{cell(UNWORKED)}</table:table-row></table:table>"
    )
    grid = as_ods([list(map(str, row)) for row in GRID])

    found = summary(rewritten(grid, b"</table:table>", more.encode()))

    assert found["totals"]["甲"] == "6"
    assert found["faulty_rows"] == [6, 7]
