import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
application = get_wsgi_application()

from calculator.processes import end_with_parent  # noqa: E402
from calculator.web.housekeeping import keep_sweeping  # noqa: E402

keep_sweeping()
end_with_parent()
