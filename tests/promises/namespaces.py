"""Runs one of the scripts here in namespaces of its own, which an ordinary user of Linux may make."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def unshared(*options):
    """The start of a command. It skips the test where the system won't make the namespace."""
    start = ["unshare", "--map-root-user", *options]
    require([*start, "true"])
    return start


def require(command):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    if (tried := subprocess.run(command, capture_output=True, text=True)).returncode:
        pytest.skip(f"this system refuses {' '.join(command)}: {tried.stderr.strip()}")


def run(start, *python, environment=None):
    done = subprocess.run(
        [*start, sys.executable, *map(str, python)], cwd=ROOT, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done
