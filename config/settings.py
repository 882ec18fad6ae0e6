"""Settings. `docs/running.md` lists the environment variables."""

import os
from pathlib import Path

import dj_database_url

from config import data

PROJECT = Path(__file__).resolve().parent.parent
# A wheel carries templates and static files inside the app, where Django finds them unasked.
IN_CHECKOUT = not (PROJECT / "calculator" / "templates").is_dir()

SECRET_KEY = data.secret_key()
DEBUG = os.environ.get("SUANHU_DEBUG") == "1"
# Phones reach a club's machine by whatever address or name its Wi-Fi gives it.
ALLOWED_HOSTS = ["*"]

INSTALLED_APPS = ["calculator", "django.contrib.staticfiles", "django_htmx", "template_partials"]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "calculator.language.chosen_language",
    "django.middleware.common.CommonMiddleware",
    "calculator.limits.LimitBodies",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [PROJECT / "templates"] if IN_CHECKOUT else [],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "calculator.templatetags.suanhu",
                "django.templatetags.i18n",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
            ],
            "context_processors": ["django.template.context_processors.i18n"],
        },
    }
]

SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": data.folder() / "suanhu.sqlite3",
    "CONN_MAX_AGE": None,
    # With the defaults, racing writes fail with "database is locked".
    "OPTIONS": {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    },
}
try:
    DATABASES = {"default": dj_database_url.config() if os.environ.get("DATABASE_URL") else SQLITE}
except ValueError:
    DATABASES = {}  # refused in words by whatever needs a database

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LANGUAGE_CODE = "zh-hans"
LANGUAGES = [("zh-hans", "简体中文"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "Asia/Shanghai"

STATIC_URL = "/static/"
STATICFILES_DIRS = [PROJECT / "static"] if IN_CHECKOUT else []
# `suanhu serve` collects hashed, compressed files there. Otherwise they are served as they lie.
STATIC_ROOT = os.environ.get("SUANHU_STATIC_ROOT")
WHITENOISE_USE_FINDERS = not STATIC_ROOT
if STATIC_ROOT:
    STORAGES = {"staticfiles": {"BACKEND": "config.storage.HashedModules"}}

# "no-referrer" would break Django's CSRF check.
SECURE_REFERRER_POLICY = "same-origin"
# Browsers ignore this header over plain http on a LAN, and log an error about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None
DATA_UPLOAD_MAX_MEMORY_SIZE = 21 * 1024 * 1024  # calculator.limits allows most routes far less
TRUSTED_PROXIES = 0
DAILY_QUOTAS = {"tables": 2000, "uploads": 200, "rulings": 2000}  # for each address
CSRF_FAILURE_VIEW = "calculator.problems.cookies_needed"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"without_keys": {"()": "config.logs.WithoutKeys"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "without_keys"}},
    "loggers": {"django": {"handlers": ["stderr"], "level": "ERROR"}},
}
