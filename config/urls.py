from django.urls import include, path, re_path, register_converter
from django.views.i18n import set_language

from calculator.api import clubs, settle, tables
from calculator.api import tournaments as tournaments_api
from calculator.audit.views import blanks, checking, starting
from calculator.club.views import (
    day_book,
    entrants,
    founding,
    links,
    members,
    rounds,
    screen,
    settings,
    sheets,
    standings,
    tonight,
    tournaments,
    wall,
)
from calculator.dispute import ruling_page
from calculator.dispute import views as disputes
from calculator.home import views as home
from calculator.rulebook import views as rulebook
from calculator.scoring.hand import views as hand
from calculator.scoring.house import views as house
from calculator.table.book import entry
from calculator.table.book import views as book
from calculator.table.dispute import views as dispute
from calculator.table.exports import views as exports
from calculator.table.hand import figures
from calculator.table.hand import views as table_hand
from calculator.table.phones import news, outbox
from calculator.table.setup import fee, keys, new_table, players
from calculator.table.setup import rules as table_rules
from calculator.web import long_imports, offline
from rules.core.game import Game
from rules.games import GAMES


class GameConverter:
    regex = "|".join(GAMES)

    def to_python(self, id: str) -> Game:
        return GAMES[id]

    def to_url(self, game: Game) -> str:
        return game.id


register_converter(GameConverter, "game")

at_a_table = [
    path("", book.ledger, name="table"),
    path("commands/", outbox.commands, name="table_commands"),
    path("news/", news.news, name="table_news"),
    path("bill/", exports.bill, name="table_bill"),
    re_path(r"^export\.(?P<kind>xlsx|json)$", exports.export, name="table_export"),
    path("hand/", table_hand.hand, name="table_hand"),
    path("points/", figures.points, name="table_points"),
    path("chart/", book.running_totals, name="table_chart"),
    path("hands/", book.earlier, name="table_earlier"),
    path("hands/<slug:id>/", entry.entry, name="table_entry"),
    path("dispute/", dispute.entered, name="table_dispute"),
    path("hands/<slug:id>/dispute/", dispute.saved, name="table_entry_dispute"),
    path("players/", players.players, name="table_players"),
    path("names/", players.players, {"template": "table/names.html"}, name="table_names"),
    path("rules/", table_rules.rules, name="table_rules"),
    path("fee/", fee.fee, name="table_fee"),
    path("replace-link/", keys.replace_link, name="table_replace_link"),
    path("delete/", keys.delete, name="table_delete"),
    path("again/", new_table.again, name="table_again"),
    path("club/", founding.from_a_table, name="club_from_table"),
]

in_a_club = [
    path("", tonight.tonight, name="club"),
    path("check/", tonight.check, name="club_check"),
    path("standings/", standings.page, name="club_standings"),
    path("standings/picture/", standings.picture, name="club_picture"),
    path("standings/export.xlsx", standings.workbook, name="club_workbook"),
    path("day-book/", day_book.day, name="club_day_book"),
    path("day-book/tables/<int:id>/", day_book.collect, name="club_collect"),
    path("day-book/paper/<int:id>/", day_book.collect_on_paper, name="club_collect_on_paper"),
    path("statement/", day_book.statement, name="club_statement"),
    path("statement/export.xlsx", day_book.workbook, name="club_statement_workbook"),
    path("members/", members.members, name="club_members"),
    path("members/<int:id>/", members.member, name="club_member"),
    path("members/<int:id>/change/", members.change, name="club_change_member"),
    path("settings/", settings.settings, name="club_settings"),
    path("rules/", settings.rules, name="club_rules"),
    path("export.json", settings.export, name="club_export"),
    path("delete/", settings.delete, name="club_delete"),
    path("card/", links.owners_card, name="club_card"),
    path("codes/", links.wall_codes, name="club_wall_codes"),
    path("codes/<int:number>/replace/", links.replace_wall_code, name="club_replace_code"),
    path("replace-link/", links.replace_link, name="club_replace_link"),
    path("paper/", sheets.night, name="club_night"),
    path("sheets/", sheets.hand_in, name="club_sheets"),
    path("sheets/add/<slug:check>/", sheets.add, name="club_add_sheet"),
    path("sheets/<int:id>/take-back/", sheets.take_back, name="club_take_back"),
    path("tournaments/", tournaments.tournaments, name="tournaments"),
    path("new-tournament/", tournaments.new, name="new_tournament"),
]

in_a_tournament = [
    path("", tournaments.tournament, name="tournament"),
    path("seating/", tournaments.seating, name="tournament_seating"),
    path("changes/", rounds.changes, name="tournament_changes"),
    path("export.xlsx", tournaments.workbook, name="tournament_workbook"),
    path("seat/", rounds.seat_next, name="tournament_seat"),
    path("seat-again/", rounds.seat_again, name="tournament_seat_again"),
    path("tables/<int:table>/close/", rounds.close_table, name="tournament_close"),
    path("delete/", rounds.delete, name="tournament_delete"),
    path("players/<int:number>/", entrants.entrant, name="tournament_entrant"),
    path("players/<int:number>/penalty/", entrants.penalise, name="tournament_penalty"),
    path("players/<int:number>/change/", entrants.change, name="tournament_change"),
]

in_an_audit = [
    path("", checking.audit, name="audit"),
    path("confirm/", checking.confirm, name="audit_confirm"),
    path("rules/<game:game>/", checking.house_rules, name="audit_rules"),
    re_path(r"^findings\.(?P<kind>xlsx|csv)$", checking.findings, name="audit_findings"),
    path("delete/", checking.delete, name="audit_delete"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("start/", home.start, name="start"),
    path("no-signal/", offline.no_signal, name="no_signal"),
    path("worker.js", offline.service_worker),
    path("manifest.json", offline.manifest, name="manifest"),
    path("<game:game>/", hand.calculator, name="calculator"),
    path("<game:game>/house/", house.house_rules, name="house"),
    path("<game:game>/rules/", rulebook.rulebook, name="rulebook"),
    path("<game:game>/prices/", rulebook.price_card, name="price_card"),
    path("guide/", rulebook.guide, name="guide"),
    path("<game:game>/dispute/", disputes.dispute, name="dispute"),
    path("<game:game>/check/", disputes.check, name="check"),
    path("r/<slug:key>/", ruling_page.ruling, name="ruling"),
    path("r/<slug:key>/delete/", ruling_page.delete, name="ruling_delete"),
    path("language/", set_language, name="language"),
    path("tables/", new_table.tables, name="tables"),
    path("tables/new/", new_table.new_table, name="new_table"),
    path("tables/new/<game:game>/", new_table.from_hand, name="table_from_hand"),
    path("imports/<slug:key>/", long_imports.waiting, name="long_import"),
    path("t/<slug:key>/", include(at_a_table)),
    path("clubs/new/", founding.new_club, name="new_club"),
    path("clubs/import/", founding.from_a_file, name="import_club"),
    path("c/<slug:key>/", include(in_a_club)),
    path("c/<slug:key>/tournaments/<slug:id>/", include(in_a_tournament)),
    path("w/<slug:key>/", wall.wall, name="wall"),
    path("s/<slug:key>/", screen.screen, name="screen"),
    path("audits/", starting.upload, name="audits"),
    path("audits/blank.xlsx", blanks.sheet, name="blank_sheet"),
    path("<game:game>/slip/", blanks.scorecard, name="scorecard"),
    path("a/<slug:key>/", include(in_an_audit)),
    path("api/settle", settle.settle),
    path("api/tables", tables.tables),
    path("api/tables/<slug:key>", tables.table),
    path("api/tables/<slug:key>/hands/<id>", tables.hand),
    path("api/tables/<slug:key>/close", tables.close),
    path("api/clubs", clubs.clubs),
    path("api/clubs/<slug:key>", clubs.club),
    path("api/clubs/<slug:key>/tables", clubs.tables),
    path("api/clubs/<slug:key>/tournaments/<id>", tournaments_api.tournament),
    path("api/clubs/<slug:key>/tournaments/<id>/rounds/<int:number>", tournaments_api.round),
]

handler400 = "calculator.web.problems.bad_request"
handler403 = "calculator.web.problems.forbidden"
handler404 = "calculator.web.problems.not_found"
handler500 = "calculator.web.problems.server_error"
