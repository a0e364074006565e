#!/usr/bin/env python3
"""Checks this skill's assets with truegreen's linter."""

import shutil
import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    program = ["truegreen"] if shutil.which("truegreen") else [sys.executable, "-m", "truegreen"]
    skill = Path(__file__).resolve().parents[1]
    sys.exit(subprocess.call([*program, "skill", "lint", str(skill), *sys.argv[1:]]))
