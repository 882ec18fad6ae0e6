"""A sheet's rows, saved and typed in each way that people do."""

import csv
import io
import json
import re
from datetime import date
from pathlib import Path

import xlsxwriter
import xlwt
from django.core.management import call_command
from odf import opendocument, table, text

from calculator.sheets.checking.answering import shape_as_answered, summary_as_json
from calculator.sheets.checking.phrases import as_json
from calculator.sheets.checking.rows import Choices, check
from calculator.sheets.checking.summary import Summary
from calculator.sheets.files.reading import read_file
from calculator.sheets.shape.roles import Roles
from calculator.sheets.shape.tables import find_shape

SAMPLES = Path(__file__).parent / "samples"
NUMBER = re.compile(r"-?\d+(\.\d+)?")


def sample(name):
    return list(csv.reader(io.StringIO((SAMPLES / f"{name}.csv").read_text("utf-8"))))


def right_findings(name):
    return list(
        map(json.loads, (SAMPLES / f"{name}.findings.jsonl").read_text("utf-8").splitlines())
    )


def findings(content, running_totals=None, tapped=None, **choices):
    shape = find_shape(read_file(content), Roles(tapped or {}, (), running_totals))
    return [as_json(x) for x in check(shape, Choices(**choices))]


def audited(capsys, path, *flags):
    """The command's exit status, and what it prints."""
    status = 0
    try:
        call_command("audit", str(path), *flags)
    except SystemExit as stopped:
        status = stopped.code
    printed = capsys.readouterr().out
    return status, json.loads(printed) if printed.startswith("{") else printed


def summary(content, answers=(), **roles):
    shape, added = shape_as_answered(read_file(content), Roles(**roles), answers), Summary()
    for finding in check(shape, Choices()):
        added.add(finding)
    return summary_as_json(added, shape)


def as_text(rows, separator=",", encoding="utf-8", ending="\r\n"):
    output = io.StringIO()
    csv.writer(output, delimiter=separator, lineterminator=ending).writerows(rows)
    return output.getvalue().encode(encoding)


def _typed(cell):
    if re.fullmatch(r"\d{4}-\d\d-\d\d", cell):
        return date.fromisoformat(cell)
    return float(cell) if NUMBER.fullmatch(cell) else cell


def as_xlsx(*sheets):
    output = io.BytesIO()
    plain = {"strings_to_formulas": False, "default_date_format": "yyyy/m/d"}
    with xlsxwriter.Workbook(output, plain) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, map(_typed, row))
    return output.getvalue()


def as_xls(rows):
    book, output = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Sheet1")
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(number, column, _typed(cell))
    book.save(output)
    return output.getvalue()


def as_ods(rows):
    book, sheet, output = (
        opendocument.OpenDocumentSpreadsheet(),
        table.Table(name="Sheet1"),
        io.BytesIO(),
    )
    for row in rows:
        sheet.addElement(line := table.TableRow())
        for cell in row or [""]:
            kind = (
                {"valuetype": "float", "value": cell}
                if NUMBER.fullmatch(cell)
                else {"valuetype": "string"}
            )
            line.addElement(box := table.TableCell(**kind if cell else {}))
            if cell:
                box.addElement(text.P(text=cell))
    book.spreadsheet.addElement(sheet)
    book.save(output)
    return output.getvalue()


FILES = {
    "xlsx": as_xlsx,
    "xls": as_xls,
    "ods": as_ods,
    "utf-8": as_text,
    "bom": lambda rows: as_text(rows, encoding="utf-8-sig", ending="\n"),
    "gbk": lambda rows: as_text(rows, encoding="gb18030", ending="\r"),
    "utf-16, tabs": lambda rows: as_text(rows, "\t", "utf-16"),
    "semicolons": lambda rows: as_text(rows, ";"),
    "sep=": lambda rows: b"sep=;\r\n" + as_text(rows, ";"),
}


def _each_cell(change):
    return lambda rows: [[change(cell) for cell in row] for row in rows]


def _each_figure(change):
    """Both samples have their figures in the last four columns."""
    return lambda rows: [
        [*row[:-4], *(change(x) if NUMBER.fullmatch(x) else x for x in row[-4:])] for row in rows
    ]


def _with_total(rows):
    if rows[-1][0] == "合计":
        return rows
    sums = (sum(float(row[x]) for row in rows[1:]) for x in range(-4, 0))
    return [*rows, ["合计", *[""] * (len(rows[0]) - 5), *map(str, sums)]]


CHINESE = """日期 桌号 局数 玩法 东家 南家 西家 北家 庄家 连庄 底分 痞子
胡牌人 方式 放炮人 牌型 手牌 胡张 鸟 事件 南县 恩施 合计"""
TRANSLATED = """Date TABLE number Variant East south WEST north Dealer streak Stake indicator
Winner By From Hands HAND Tile Birds events NANXIAN Enshi Total"""
ENGLISH = dict(zip(CHINESE.split(), TRANSLATED.split(), strict=True))
ENGLISH |= {f"{seat}得分": f"{ENGLISH[seat]} Points" for seat in ("东家", "南家", "西家", "北家")}
WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}

TYPINGS = {
    "as it is": lambda rows: rows,
    "a title": lambda rows: [["老友棋牌室", "", "12月24日"], [], *rows],
    "empty rows": lambda rows: [x for row in rows for x in (row, [""] * len(row))] + [[]] * 5,
    "a margin": lambda rows: [[], [], *(["", "", *row] for row in rows)],
    "a total": _with_total,
    "other order": lambda rows: [row[:-4][::-1] + row[-4:] for row in rows],
    "unknown columns": lambda rows: [[*row, "记录员" if "局数" in row else "小王"] for row in rows],
    "stray spaces": _each_cell(lambda cell: f" {cell.replace('张三', '张 三')}\xa0 "),
    "capitals": _each_cell(str.upper),
    "English": _each_cell(lambda cell: ENGLISH.get(cell, cell)),
    "full width": _each_cell(lambda cell: cell.translate(WIDE)),
    "narrow punctuation": _each_cell(lambda cell: cell.replace("；", ";").replace("、", ",")),
    "no spaces": _each_cell(lambda cell: cell.replace(" ", "")),
    "plus and minus": _each_figure(lambda x: x.replace("-", "−") if "-" in x else f"+{x}"),
    "6.0": _each_figure(lambda x: f"{float(x):.2f}"),
    "6E+00": _each_figure(lambda x: f"{float(x):.4E}"),
    "6-": _each_figure(lambda x: f"{x[1:]}-" if "-" in x else x),
    "6分": _each_figure(lambda x: f"{x}分"),
    "0,5": _each_cell(lambda x: x.replace(".", ",") if NUMBER.fullmatch(x) else x),
    "empty for 0": _each_figure(lambda x: "" if x == "0" else x),
    "dates": _each_cell(lambda cell: cell.replace("2026-12-24", "2026年12月24日")),
}
