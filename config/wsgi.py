"""For any WSGI server. One that reads bodies on its threads needs a proxy in front of it."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
application = get_wsgi_application()

from config import worker  # noqa: E402

worker.start()
