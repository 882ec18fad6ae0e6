import os
import random
import sys
from time import monotonic

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.fuzzing.targets import TARGETS, fuzz  # noqa: E402

for name in sys.argv[2:] or TARGETS:
    end, tried = monotonic() + float(sys.argv[1]), 0
    while monotonic() < end:
        fuzz(name, random.Random(), rounds=100)
        tried += 100
    print(f"{name}: {tried} inputs, and nothing broke")
