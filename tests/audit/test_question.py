"""Until a sheet's question is answered, nothing is called wrong, owed or right."""

from calculator.models import AuditRow
from tests.audit.handing_in import hand_in, page
from tests.club.card_room import CardRoom
from tests.pages import Page

LAST_ROW = "甲,乙,丙\n6,-3,-3\n-2,4,-2\n5,-9,4\n1,1,-2\n10,-7,-3"
ANOTHER = "丁,戊,己\n6,-3,-3\n-2,4,-2\n5,-9,4\n2,2,-4\n11,-6,-5"


def answer(client, url, shown, place):
    id = shown.find("button", name="answer")[place]["value"]
    return Page(client.post(f"{url}confirm/", {"answer": id}, follow=True))


def test_each_answer_has_its_totals_and_one_tap_gives_the_report(client):
    url = hand_in(client, LAST_ROW)
    asked = page(client, url)

    assert asked.text["question"] == "这是一局，还是合计？"
    assert "甲 +10 乙 −7 丙 −3" in asked.text["answers"]
    assert "甲 +20 乙 −14 丙 −6" in asked.text["answers"]
    assert "甲 +20" in answer(client, url, asked, 1).text["players"]


def test_it_cannot_be_checked_or_added_to_a_club_until_then(client):
    url, room = hand_in(client, LAST_ROW), CardRoom()

    checked = Page(client.post(f"{url}confirm/", follow=True))
    added = Page(client.get(f"/c/{room.key}/sheets/add/{url.split('/')[2]}/", follow=True))

    assert "question" in checked.text
    assert "question" in added.text
    assert not AuditRow.objects.exists()


def test_a_second_tap_does_not_answer_the_next_question(client):
    url = hand_in(client, f"{LAST_ROW}\n\n{ANOTHER}")
    first = page(client, url)

    answer(client, url, first, 0)
    second = answer(client, url, first, 0)

    assert "丁 +11" in second.text["answers"]
    assert "8 局，" in answer(client, url, second, 0).words


def test_a_phone_whose_other_answer_comes_too_late_is_told(client):
    url = hand_in(client, LAST_ROW)
    asked = page(client, url)
    answer(client, url, asked, 0)

    assert "已经答过了" in answer(client, url, asked, 1).words
    assert "甲 +10" in page(client, url).text["players"]


def test_an_answer_can_be_taken_back(client):
    url = hand_in(client, LAST_ROW)
    answer(client, url, page(client, url), 0)

    assert "question" in Page(client.post(f"{url}confirm/", {"start_over": 1}, follow=True)).text


def test_where_nothing_adds_up_the_players_can_be_pointed_at(client):
    url = hand_in(client, "甲,乙,风\n6,-5,40\n-2,4,55")
    asked = page(client, url)
    assert "都加不成 0" in asked.text["question"]
    assert page(client, asked.link("?point")).find("button", name="column:0:1:2")

    client.post(f"{url}confirm/", {"column:0:1:2": "skip"})

    assert "2 局里有 2 局算错了" in Page(client.post(f"{url}confirm/", follow=True)).words
