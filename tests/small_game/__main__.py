"""`suanhu serve --port PORT`, with the small game beside the others."""

import os
import sys

from config.server import serve

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.small_game.settings"
    serve("127.0.0.1", int(sys.argv[-1]), "zh-hans")
