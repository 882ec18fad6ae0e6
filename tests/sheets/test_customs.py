"""The columns 飘, 名堂 and 奖罚. Figures are worked from the rulebook."""

import pytest

from tests.customs import USUAL
from tests.sheets.saving import findings
from tests.sheets.test_rows import finding

WON = "玩法=南县|胡牌人=张三|方式=自摸|牌型=平胡"
TWO_WON = "玩法=南县|胡牌人=张三、李四|方式=点炮|放炮人=王五|牌型=清一色；碰碰胡"


def in_the_house(cells):
    return finding(cells, options={"nanxian": USUAL})


@pytest.mark.parametrize(
    ("cells", "due"),
    [
        (f"{WON}|飘=张三 2；李四 1", "13 -5 -4 -4"),
        (f"{WON}|飘=张三飘２，南家飘1分、王五不飘", "13 -5 -4 -4"),
        (f"{WON}|打鸟=2 1 0 0", "13 -5 -4 -4"),
        (f"{WON}|Side Stakes=2,1,0,0", "13 -5 -4 -4"),
        (f"{WON}|东家飘=2|南家飘=飘1|西家飘=不飘|北家飘=", "13 -5 -4 -4"),
        (f"{WON}|飘=不飘|名堂=无|奖罚=-", "6 -2 -2 -2"),
        (f"{WON}|名堂= 报 听 ", "12 -4 -4 -4"),
        (f"{WON}|南家=张三2|飘=张三2 1", "7 -3 -2 -2"),
        (f"{WON}|南家=阿飘|飘=阿飘 飘1", "7 -3 -2 -2"),
        (f"{WON}|飘=张三 2 李四 1", "13 -5 -4 -4"),
        (f"{WON}|飘=0,5 0,5 0 0", "8 -3 -2.5 -2.5"),
        (f"{WON}|奖罚=王五 诈胡×2", "22 14 -50 14"),
        (f"{WON}|名堂=#1", "12 -4 -4 -4"),
        (f"{TWO_WON}|名堂=无；报听", "8 10 -18 0"),
        (f"{WON}|奖罚=王五 诈胡", "14 6 -26 6"),
        (f"{WON}|奖罚=诈胡：王五；北家喜钱", "12 4 -28 12"),
        (f"{WON}|奖罚=王五诈胡（赔给李四）", "6 6 -10 -2"),
        ("玩法=南县|胡牌人=流局|奖罚=王五 诈胡", "8 8 -24 8"),
    ],
)
def test_they_are_read_as_people_write_them(cells, due):
    assert in_the_house(cells)["due"] == due.split()


@pytest.mark.parametrize(
    ("cells", "column", "named"),
    [
        (f"{WON}|飘=2", "飘", "2"),
        (f"{WON}|飘=钱七 2", "飘", "钱七"),
        (f"{WON}|飘=张三 2|东家飘=1", "飘", "飘"),
        (f"{WON}|南家=张三2|飘=张三21", "飘", "张三21"),
        ("玩法=南县|胡牌人=流局|名堂=报听", "名堂", "没人胡"),
        (f"{WON}|名堂=天听", "名堂", "天听"),
        (f"{TWO_WON}|名堂=报听", "名堂", "2"),
        (f"{WON}|奖罚=王五 包牌", "奖罚", "包牌"),
        (f"{WON}|奖罚=诈胡", "奖罚", "诈胡"),
    ],
)
def test_what_is_unknown_or_could_be_anybodys_is_named_and_never_guessed(cells, column, named):
    found = in_the_house(cells)
    (error,) = found["errors"]

    assert found["status"] == "unreadable"
    assert error["column"] == column
    assert named in error["text"]


def test_a_forgotten_side_stake_is_a_certain_slip():
    found = in_the_house(f"{WON}|飘=李四 3|东家得分=6|南家得分=-2|西家得分=-2|北家得分=-2")

    assert [(cause["code"], cause["in_doubt"]) for cause in found["causes"]] == [
        ("side_stake_missed", False)
    ]


def test_a_player_in_a_grid_may_be_called_as_one_of_these_columns():
    (found,) = findings("局数,张三,名堂,飘\n1,6,-3,-3".encode())

    assert found["status"] == "unchecked"
    assert found["paid"] == ["6", "-3", "-3"]
