from tests.browser.phone import LAST_STEP, UNDO, add, answer


def chosen(phone, name="h"):
    return [x.get_attribute("value") for x in phone.find(f"[name={name}]:checked:enabled").all()]


def test_only_what_applies_is_asked(phone):
    phone.open("/nanxian/")
    assert phone.text(".entry h2") == "谁胡了，点上面那一家 谁有杠"

    phone.tap(answer("w", 1))
    assert phone.find("[name=by]").count() == 4
    assert not phone.find(answer("by", 1)).count()

    phone.tap(answer("by", "self"), answer("h", "plain"))
    assert phone.text(".entry h2") == "什么牌"
    assert phone.text(".folded") == "南家 · 自摸 改 ›"
    assert phone.text(".entry .check") == "杠爆 海底捞"


def test_a_seat_keeps_its_column(phone):
    phone.open("/nanxian/?v=1&w=1&by=2&h=flush&b=2").tap("[data-unfold]")

    def column(selector):
        return round(phone.centre(selector)[0])

    assert column(answer("by", "self")) == column(answer("w", 1)) == column(answer("b", 1))
    assert column(answer("by", 2)) == column(answer("w", 2)) == column(answer("b", 2))


def test_chips_combine_and_replace_their_rivals(phone):
    phone.open("/nanxian/?v=1&w=0&by=1").tap(answer("h", "all_pungs"), answer("h", "flush"))
    assert phone.text("[name=h]:checked + span .points") == "合起来 10 合起来 10"
    assert phone.totals == "+10 -10 0 0"

    phone.tap(
        answer("h", "all_258"), answer("h", "luxury_pairs"), answer("h", "double_luxury_pairs")
    )
    assert chosen(phone) == ["all_258", "double_luxury_pairs"]
    assert phone.totals == "+64 -64 0 0"


def test_a_hand_that_no_longer_applies_is_not_counted(phone):
    phone.open("/nanxian/?v=1&w=0&by=self&h=plain&last=1").tap(answer("by", 1))

    assert chosen(phone) == []
    assert phone.page.url.endswith("?w=0&v=1&visit=1&by=1")
    assert phone.text(".prompt") == "胡的什么牌？"


def test_several_winners_and_two_birds(phone):
    phone.open("/nanxian/?v=1&w=0&by=3&h=seven_pairs")
    phone.tap(answer("more", 1), "[data-picks=also-1]", answer("h1", "all_pungs"), answer("b", 2))
    assert phone.totals == "+16 +5 0 -21"

    phone.tap(answer("two", 1), answer("b2", 1))
    assert phone.totals == "+32 +10 0 -42"

    phone.tap(answer("b", 2), answer("two", 1))
    assert phone.totals == "+8 +5 0 -13"


def test_kongs_stand_in_a_drawn_hand_and_a_chip_takes_one_back(phone):
    phone.open("/nanxian/").tap('[data-asks="kongs-0"]', add("0.concealed_kong"))
    phone.tap('[data-asks="kongs-1"]', add("1.delayed_kong"), answer("w", "none"))
    assert phone.totals == "+7 +3 -5 -5"

    phone.tap('[data-chips="0"] button')
    assert phone.totals == "-2 +6 -2 -2"


def test_enshi_asks_for_the_stake_first_and_assumes_nothing_that_doubles(phone):
    phone.open("/enshi/").tap(answer("stake", "0.5"))
    assert phone.text("#remarks-cap") == "默认 40"

    phone.follow("text=就按这套规矩打").tap(
        answer("w", 0), answer("by", "self"), answer("h", "small")
    )
    assert phone.text(".prompt") == "是门清吗？"
    phone.tap(answer("shut", 1))
    assert phone.text(".prompt") == "软胡还是硬胡？"

    phone.tap(answer("soft", 1), add("1.pizi_kong"), add("1.pizi_kong"))
    assert phone.totals == "+18 -12 -3 -3"
    assert phone.text(add("1.pizi_kong") + " b") == "2 个"
    assert phone.text(".sum td") == "0 番 2 番 0 番 0 番"

    phone.tap("[data-removing]", add("1.pizi_kong"))
    assert phone.text(LAST_STEP) == "去掉了：南家 痞子杠"
    assert phone.totals == "+12 -6 -3 -3"


def test_a_refusal_comes_into_view_beside_its_field(phone):
    phone.open("/nanxian/?v=1&w=0&by=1").tap(answer("h", "all_258"))
    phone.centre("#objections-by .objection")

    assert "只能自摸或抢杠" in phone.text("#objections-by")
    assert phone.taps == 1
    assert phone.totals == "– – – –"


def test_a_penghu_hand_as_it_is_played(phone):
    phone.open("/penghu/").tap(add("0.kan"), add("0.sao"))
    assert phone.text('[data-asks="pengs-0"]') == "三碰"

    phone.tap('[data-asks="pengs-0"]', add("0.peng.2"), add("1.sao"), '[data-side="1"] .pile')
    phone.tap('[data-grow="pao.3"]')
    assert phone.text(LAST_STEP) == "南家 跑 北家打"
    assert phone.totals == "+25 +14 -21 -18"
    phone.tap(UNDO)
    assert phone.totals == "+25 +2 -21 -6"
    assert phone.taps == 9

    phone.tap(answer("w", 0), answer("d", 0), answer("k", 1), answer("by", "stock"))
    phone.tap(answer("h", "pao_win"), answer("on", 2))
    assert phone.totals == "+73 -6 -53 -14"

    phone.follow("text=下一局")
    assert phone.page.url.endswith("/penghu/?v=1&d=0&k=2")
    assert phone.text(".sides .dealer") == "中庄"


def test_the_alarm_is_offered_with_four_sets_and_leaves_only_its_wins(phone):
    phone.open("/penghu/?v=1&d=1&e=0.peng&e=0.peng&e=0.peng&e=0.peng")
    assert phone.find("[name=alarm]").count() == 1

    phone.tap(answer("alarm", 0), answer("w", 0), answer("by", "stock"))
    assert phone.text(".choice:has([name=h])") == "跑胡 8 分 五福 40 分"

    phone.tap("#winners-alarm", answer("h", "peng_win"))
    assert phone.totals == "+51 -17 -17 -17"
