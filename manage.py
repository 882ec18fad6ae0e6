#!/usr/bin/env python
"""Django's commands, for development. Users run `suanhu`."""

import os
import sys

from django.core.management import execute_from_command_line

from config import data

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if "settle" not in sys.argv[1:2]:
        data.prepare()
    execute_from_command_line(sys.argv)
