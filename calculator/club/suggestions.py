"""Members' names to offer where one is typed."""

from django.db.models import F, QuerySet

from calculator.models import Club, Member

MOST_OFFERED = 300


def latest_first(club: Club) -> QuerySet[Member]:
    return club.members.listed().order_by(F("last_sat").desc(nulls_last=True), "pk")


def likely_names(club: Club) -> list[str]:
    """Any other member's is known when it is typed."""
    return list(latest_first(club).values_list("name", flat=True)[:MOST_OFFERED])
