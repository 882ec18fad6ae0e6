"""Settings. `docs/running.md` lists the environment variables."""

import os
from pathlib import Path

from calculator.sheets.limits import LARGEST_FILE, MEGABYTE
from config import data, environment

PROJECT = Path(__file__).resolve().parent.parent
# A wheel carries templates and static files inside the app, where Django finds them unasked.
IN_CHECKOUT = not (PROJECT / "calculator" / "templates").is_dir()
_CARRIED_IN = PROJECT if IN_CHECKOUT else PROJECT / "calculator"
TEMPLATE_FOLDER = _CARRIED_IN / "templates"
GUIDE = _CARRIED_IN / "docs" / "guide.zh.md"

DATA_FOLDER = data.folder()
SECRET_KEY = data.secret_key()
BACKUPS_KEPT = environment.count("SUANHU_BACKUPS_KEPT", 14)
ICP_NUMBER = os.environ.get("SUANHU_ICP", "").strip()
DEBUG = os.environ.get("SUANHU_DEBUG") == "1"

_public = environment.public_url()
PUBLIC_URL = _public.geturl() if _public else ""
# With no public address, phones reach a club's machine by whatever its Wi-Fi calls it.
ALLOWED_HOSTS = [_public.hostname, "localhost", "127.0.0.1", "[::1]"] if _public else ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if _public else []
TRUSTED_PROXIES = environment.count("SUANHU_TRUSTED_PROXIES", 0)
if _public and _public.scheme == "https":
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT, SECURE_SSL_HOST = True, _public.netloc
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # Django asks for includeSubDomains and preload too, which would bind the host's other sites.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
    CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
else:
    # Browsers ignore this header over plain http on a LAN, and log an error about it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

INSTALLED_APPS = ["calculator", "django.contrib.staticfiles", "django_htmx", "template_partials"]
MIDDLEWARE = [
    "calculator.web.offline.mark_as_ours",
    "calculator.web.offline.answer_pings",
    "config.logs.log_requests",
    "calculator.web.outages.health_route",
    "config.policy.content_security_policy",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "calculator.web.language.chosen_language",
    "django.middleware.common.CommonMiddleware",
    "calculator.web.outages.HonestOutages",
    "calculator.web.limits.BodyLimits",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATE_FOLDER],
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

DATABASES = environment.databases()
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
    STORAGES = {
        "staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"}
    }

# "no-referrer" would break Django's CSRF check.
SECURE_REFERRER_POLICY = "same-origin"
# A sheet and the form around it, in memory, as the disk may be full. Most routes allow far less.
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = LARGEST_FILE + MEGABYTE
DAILY_QUOTAS = {  # for each address
    "tables": environment.count("SUANHU_TABLES_A_DAY", 1000),
    "uploads": environment.count("SUANHU_UPLOADS_A_DAY", 200),
    "rulings": environment.count("SUANHU_RULINGS_A_DAY", 1000),
}
CSRF_FAILURE_VIEW = "calculator.web.problems.cookies_needed"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "without_keys": {
            "()": "config.logs.WithoutKeys",
            "fmt": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "without_keys"}},
    "loggers": {
        "django": {"handlers": ["stderr"], "level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # any scanner can send one
        "suanhu": {"handlers": ["stderr"], "level": "INFO"},
    },
}
