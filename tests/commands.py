"""Runs the real command line."""

import json
import os
import subprocess
import sys

AUTOFOLD = [sys.executable, "-m", "autofold"]

# Root reads every file, unless it gives up these capabilities.
UNPRIVILEGED = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []


def autofold(*arguments, status=0, stdin=b"", environment=None, cwd=None, launcher=(), timeout=None):
    """Returns what it printed and its messages. No command may end in a traceback."""
    command, environment = [*launcher, *AUTOFOLD, *map(str, arguments)], {**os.environ, **(environment or {})}
    result = subprocess.run(command, input=stdin, capture_output=True, env=environment, cwd=cwd, timeout=timeout)
    output, messages = result.stdout.decode(), result.stderr.decode()
    assert "Traceback" not in messages
    assert result.returncode == status, messages
    return output, messages


def fold_json(*arguments, **options):
    output, _ = autofold("fold", "--format", "json", *arguments, **options)
    return [json.loads(line) for line in output.splitlines()]
