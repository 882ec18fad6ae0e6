"""What `suanhu serve` runs: the same Django, given each request only once it has all arrived."""

from config import wsgi  # isort: skip (it sets Django up)

from config.lanes import Lanes

application = Lanes(wsgi.application)
