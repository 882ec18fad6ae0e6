"""A club as one key opens it."""

from dataclasses import dataclass

from django.urls import reverse

from calculator.club.core.keys import staff_key
from calculator.models import Club
from calculator.models.table import with_a_key_in


@dataclass(frozen=True)
class ClubVisit:
    club: Club
    key: str

    @property
    def owns(self) -> bool:
        return self.key == self.club.key

    @property
    def referees(self) -> bool:
        return self.owns or self.key == self.club.referee_key

    @property
    def sees_standings(self) -> bool:
        return self.referees or not self.club.hides_standings

    def url(self, route: str = "club", *args: object) -> str:
        return reverse(route, args=[self.key, *args])

    def table_url(self, table: int, route: str = "table", *args: object) -> str:
        """Empty for the members' link, which leads to no table."""
        return reverse(route, args=[staff_key(self.key, table), *args]) if self.referees else ""


def club_visit_of(key: str) -> ClubVisit | None:
    club = Club.objects.filter(with_a_key_in([key]), deleted=False).first()
    return ClubVisit(club, key) if club else None
