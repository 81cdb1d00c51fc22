"""A batch Sudoku engine.

Each function gives the same results as the ninefold command of its name.

    >>> import ninefold
    >>> made = ninefold.generate(100, level="hard", seed=1)
    >>> bool((ninefold.solve(made.puzzle).solution == made.solution).all())
    True

One puzzle gives a Row of plain values. It may be a string, a nested 9x9 list or an array of shape
(81,) or (9, 9). A batch gives a Table of arrays. It may be a list or pandas column of puzzles, or
an integer array of shape (N, 81) or (N, 9, 9). A blank is 0, or "." in a string.

Calls use every core unless `threads` says otherwise, release the GIL and stop on Ctrl-C.
"""

from . import _core
from ._calls import augment, canon, count, explain, generate, minimize, rate, read, solve, verify
from ._inputs import Puzzles
from ._results import Row, Table

__version__: str = _core.version

__all__ = [
    "Puzzles",
    "Row",
    "Table",
    "augment",
    "canon",
    "count",
    "explain",
    "generate",
    "minimize",
    "rate",
    "read",
    "solve",
    "verify",
]
