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
@pytest.mark.parametrize("page", ["", "play/"])
def test_an_unchanged_poll_is_one_query_and_no_body(ledgers, page, django_assert_num_queries):
    evening = ledgers[1]
    with django_assert_num_queries(1):
        polled = evening.page(f"{page}?version=500", headers={"HX-Request": "true"})

    assert polled.response.status_code == 204


@pytest.mark.slow
@pytest.mark.parametrize("page", ["", "hand/", "hands/1/", "hand/?correct=1"])
def test_the_ledger_and_a_hands_page_read_as_many_rows_at_500_hands_as_at_50(ledgers, page):
    def rows_read(evening):
        read = []

        def note(instance, **kwargs):
            read.append(instance)

        post_init.connect(note)
        assert evening.page(page).response.status_code == 200
        post_init.disconnect(note)
        return len(read)

    assert 0 < rows_read(ledgers[0]) == rows_read(ledgers[1])
