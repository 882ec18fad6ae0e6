"""The app's settings, with its data kept away from the user's own."""

import atexit
import os
import re
import shutil
import tempfile

import dj_database_url

for name in list(os.environ):
    if re.fullmatch("DATABASE_URL|SUANHU_(?!TEST|REQUIRE|CHROMIUM).*", name):
        del os.environ[name]
os.environ["SUANHU_DATA_DIR"] = tempfile.mkdtemp(prefix="suanhu-tests-")
atexit.register(shutil.rmtree, os.environ["SUANHU_DATA_DIR"], ignore_errors=True)
# Playwright keeps an event loop running, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from config.settings import *  # noqa: E402, F403

SECRET_KEY = "tests"
# Otherwise each test's client would list every static file first.
WHITENOISE_AUTOREFRESH = True
if postgres := os.environ.get("SUANHU_TEST_POSTGRES"):
    DATABASES = {"default": dj_database_url.parse(postgres)}
