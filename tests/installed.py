"""Checks an installed `suanhu` from outside the checkout. `.ci/run` passes its path."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.serving import fetch, serving

RECORD = b'{"variant": "nanxian", "wins": [{"seat": 0, "by": "self_draw", "declared": ["plain"]}]}'


def check(command, folder):
    for language, text in (("zh-hans", "东家 +6"), ("en", "East +6")):
        settle = [command, "settle", "-", "--lang", language]
        done = subprocess.run(settle, input=RECORD, cwd=folder, capture_output=True, check=True)
        assert text in done.stdout.decode()
    sheet = Path(__file__).parent / "storage/released/1/export.xlsx"
    subprocess.run([command, "audit", sheet], cwd=folder, capture_output=True, check=True)
    with serving(folder / "data", [command]) as server:
        page = fetch(f"{server.url}/nanxian/?v=1&w=0&by=self&h=plain").read().decode()
        assert "谁付谁" in page
        assert "记一晚上的账" in fetch(f"{server.url}/guide/").read().decode()
        files = set(re.findall(r'"(/static/[^"#]+)', page))
        assert {".css", ".js"} <= {Path(path).suffix for path in files}
        assert all(fetch(server.url + path).read() for path in files)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        check(sys.argv[1], Path(folder))
    print("The installed command settles and serves.")
