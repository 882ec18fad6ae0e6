"""The app as it is served, with one more view that does nothing."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.urls"
