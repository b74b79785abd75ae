"""Says whether an exported PyTorch program runs on a backend, and what stops it.

Start at `inspect`, `check` and `fix`. They run the command that this package carries, which does all the analysis.
"""

from opcompat._api import check, fix, inspect
from opcompat._errors import OpcompatError
from opcompat._report import Assessment, Finding, Occurrence, Program, Report, Source, Value

__all__ = [
    "Assessment",
    "Finding",
    "Occurrence",
    "OpcompatError",
    "Program",
    "Report",
    "Source",
    "Value",
    "check",
    "fix",
    "inspect",
]
