"""What only a club's owner or referee may do at its tables."""

from django.utils.translation import gettext as _

from calculator.table.confirmation import NotSaved
from calculator.table.visit import Visit


def require_staff(visit: Visit) -> None:
    if not visit.manages:
        raise NotSaved(_("At a club’s table, only its owner or referee can do that."), 403)
