"""What this benchmark has in common with that of the diagnosis."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "diagnosis"))

from cases import WORK
from cases import Edit as TextEdit
from record import apply_edit, git
from score import share
from speed import medians

__all__ = ["WORK", "TextEdit", "apply_edit", "git", "medians", "share"]
