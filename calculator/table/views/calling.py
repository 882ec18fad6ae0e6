"""叫裁判, at a club's table."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from calculator.scoring.typed import LONGEST_NOTE, read_text
from calculator.table.access import scoring
from calculator.table.visit import Visit
from calculator.table.writing import locked


@scoring
@require_POST
def call_referee(request: HttpRequest, visit: Visit) -> HttpResponse:
    """A second call keeps the table's place in the queue. A closed table can call too."""
    if not visit.table.club_id:
        raise Http404
    with locked(visit.table) as table:
        if "over" in request.POST:
            table.called_at, table.call = None, ""
        else:
            table.called_at = table.called_at or timezone.now()
            table.call = read_text(request.POST.get("call", ""), LONGEST_NOTE) or table.call
    return redirect(visit.url())
