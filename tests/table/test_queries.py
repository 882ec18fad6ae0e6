import pytest
from django.db.models.signals import post_init

from calculator.models import Quota, Table
from tests.table.evening import Evening, win


@pytest.fixture(scope="module")
def ledgers(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        evenings = [Evening("nanxian"), Evening("nanxian")]
        for evening, hands in zip(evenings, (50, 500), strict=True):
            for number in range(hands):
                assert evening.put(number, win(number % 4)).status_code == 201
        yield evenings
        Table.objects.all().delete()
        Quota.objects.all().delete()


@pytest.mark.slow
@pytest.mark.parametrize(
    "path",
    [
        "/api/tables/{}",
        "/t/{}/",
        "/t/{}/bill/",
        "/t/{}/export.xlsx",
        "/t/{}/export.json",
        "/t/{}/hand/",
    ],
)
def test_500_hands_take_as_many_queries_as_50(ledgers, path, django_assert_max_num_queries):
    counts = []
    for evening in ledgers:
        with django_assert_max_num_queries(8) as queries:
            assert evening.client.get(path.format(evening.key)).status_code == 200
        counts.append(len(queries))

    assert counts[0] == counts[1]


@pytest.mark.slow
def test_asking_for_news_when_there_is_none_is_one_query(ledgers, db, django_assert_num_queries):
    evening = ledgers[1]
    mark = evening.client.get(f"/t/{evening.key}/news/").json()["mark"]
    with django_assert_num_queries(1):
        polled = evening.page(f"news/?seen={mark}&knows=499")

    assert polled.response.status_code == 204


@pytest.mark.slow
@pytest.mark.parametrize("page", ["", "hand/", "hands/1/", "hand/?correct=1"])
def test_the_ledger_and_a_hands_page_read_as_many_rows_at_500_hands_as_at_50(ledgers, page):
    counts = [rows_read(lambda x=x: x.page(page).response.status_code == 200) for x in ledgers]

    assert 0 < counts[0] == counts[1]


@pytest.mark.slow
def test_so_does_a_save(ledgers, db):
    def save(evening):
        return (
            evening.from_outbox("hand", evening.draft("w=0&by=self&h=flush"))["outcome"] == "saved"
        )

    counts = [rows_read(lambda x=x: save(x)) for x in ledgers]

    assert 0 < counts[0] == counts[1]


def rows_read(succeeds):
    read = []

    def note(instance, **kwargs):
        read.append(instance)

    post_init.connect(note)
    assert succeeds()
    post_init.disconnect(note)
    return len(read)
