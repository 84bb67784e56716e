"""constraints.txt pins all that the book needs, with a wheel for each Python and platform."""

import os
import subprocess
import sys

import pytest

from tools.notebooks import ROOT

PYTHONS = ["3.11.0", "3.12.0", "3.13.0", "3.14.0"]
PLATFORMS = [
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
]
OLDEST_MACOS = "12.0"


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_pins_resolve_to_wheels(platform, python):
    # pip can fetch another platform's wheels, but judges markers by the platform that it runs on.
    result = subprocess.run(
        [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--extra", "dev"]
        + ["--constraint", "constraints.txt", "--only-binary", ":all:"]
        + ["--python-platform", platform, "--python-version", python]
        + ["--no-header", "--no-annotate"],
        cwd=ROOT,
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS},
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, result.stderr
    pins = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    assert set(result.stdout.splitlines()) - set(pins) == set()
