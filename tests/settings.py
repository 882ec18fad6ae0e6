"""The app's settings, with its data kept away from the user's own."""

import atexit
import os
import shutil
import tempfile

os.environ["SUANHU_DATA_DIR"] = tempfile.mkdtemp(prefix="suanhu-tests-")
atexit.register(shutil.rmtree, os.environ["SUANHU_DATA_DIR"], ignore_errors=True)
for name in ("DATABASE_URL", "SUANHU_DEBUG", "SUANHU_STATIC_ROOT"):
    os.environ.pop(name, None)
# Playwright keeps an event loop running, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from config.settings import *  # noqa: E402, F403

SECRET_KEY = "tests"
