"""A tour of the pages that need something stored first: a table's, a ruling and an audit's."""

from tests.browser.at_a_table import SAVE, all_sent, table
from tests.browser.phone import add, answer
from tests.sheets.saving import as_xlsx, sample


def each_table_screen(phone, server):
    for game in ("enshi", "penghu"):
        phone.open(table(server, game) + "hand/")
        yield f"{game} at a table"
    phone.tap(add("0.kan"))
    all_sent(phone)
    yield "a hand in play"
    path = table(server, "nanxian")
    phone.open(path + "hand/").tap(answer("w", 1), answer("by", "self"), answer("h", "all_pungs"))
    yield "a hand to save"
    phone.tap(answer("b", 1), SAVE).find("#receipt .each").wait_for()
    yield "a receipt"
    for page in ("bill/", "fee/", "names/", "points/", "players/", "rules/", ""):
        phone.open(path + page)
        yield f"a table's /{page}"
    phone.open(phone.page.locator("a[href*='/hands/']").first.get_attribute("href"))
    yield "a saved hand"
    phone.open(path).follow("#corner button")
    yield "a closed table"
    for page in ("/start/", "/tables/", "/tables/new/", "/no-signal/"):
        phone.open(page)
        yield page


def each_ruling_screen(phone):
    phone.open("/nanxian/dispute/?v=1&w=0&by=self&h=all_pungs&b=2&paid1=5")
    phone.tap(answer("outcome", "stands"))
    phone.find("[name=referee]").fill("刘老板")
    phone.find("[name=reason]").fill("鸟落在南家")
    yield "a ruling's form"
    phone.follow("#rule button")
    yield "a ruling"


def each_audit_screen(phone):
    phone.open("/nanxian/slip/")
    yield "a score slip"
    phone.open("/audits/")
    yield "an audit's start"
    sheet = {
        "name": "night.xlsx",
        "mimeType": "application/zip",
        "buffer": as_xlsx(sample("night")),
    }
    phone.find("#file").set_input_files(sheet)
    phone.follow("#upload button").find("#check").wait_for(timeout=60_000)
    yield "an audit's preview"
    phone.follow("#check").find("#workbook").wait_for(timeout=60_000)
    yield "an audit's report"
