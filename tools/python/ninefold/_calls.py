"""The public functions: each checks its arguments and makes one call of the C++ API."""

import gc
import json
import math
import operator
import os
import re
import secrets
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Concatenate, ParamSpec, Protocol, TypeAlias, cast, overload

import numpy as np

from . import _core
from ._inputs import Input, Puzzles, take
from ._results import Row, Table, spell

_P = ParamSpec("_P")
_Range: TypeAlias = str | float | tuple[float | None, float | None] | None


class _PerPuzzle(Protocol[_P]):
    """One puzzle gives a Row. An array's shape is unknown here, so it is taken for a batch."""

    @overload
    def __call__(  # type: ignore[overload-overlap]
        self, puzzles: str | bytes | Sequence[Sequence[int]], *args: _P.args, **kwargs: _P.kwargs
    ) -> Row: ...
    @overload
    def __call__(self, puzzles: Puzzles, *args: _P.args, **kwargs: _P.kwargs) -> Table: ...


def _per_puzzle(function: Callable[Concatenate[Puzzles, _P], Row | Table]) -> _PerPuzzle[_P]:
    return cast(_PerPuzzle[_P], function)


def _whole(name: str, value: int, least: int, most: int) -> int:
    if not least <= operator.index(value) <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {value}")
    return operator.index(value)


def _threads(threads: int | None) -> int:
    return 0 if threads is None else _whole("threads", threads, 1, 1024)


def _seed(seed: int | None) -> int:
    return secrets.randbits(48) if seed is None else _whole("seed", seed, 0, 2**64 - 1)


def _limit(max_er: float | None) -> float:
    return math.inf if max_er is None else float(max_er)


def _paired(puzzles: Input, others: Puzzles, name: str, lenient: bool = False) -> Input:
    paired = take(others, name, lenient)
    if len(paired.grids) != len(puzzles.grids):
        raise ValueError(f"there are {len(puzzles.grids)} puzzles but {len(paired.grids)} {name}")
    return paired


@_per_puzzle
def solve(puzzles: Puzzles, *, first: bool = False, threads: int | None = None) -> Row | Table:
    """Solves puzzles and proves whether each solution is unique.

    Gives status ("unique", "multiple" or "unsolvable"), solution, clues, guesses and depth.
    With `first` the search stops at one solution, and the status is "solved" or "unsolvable".
    """
    given = take(puzzles)
    return given.result(_core.solve(given.grids, bool(first), _threads(threads)))


@_per_puzzle
def count(puzzles: Puzzles, *, limit: int = 1_000_000, threads: int | None = None) -> Row | Table:
    """Counts solutions up to `limit`. Gives solutions, and capped: whether there are more."""
    given = take(puzzles)
    limit = _whole("limit", limit, 1, 2**63 - 1)
    return given.result(_core.count(given.grids, limit, _threads(threads)))


@_per_puzzle
def verify(puzzles: Puzzles, answers: Puzzles, *, threads: int | None = None) -> Row | Table:
    """Checks proposed answers against the rules and the clues.

    Gives correct, which holds for any valid completion, and cells_right: the blanks that agree
    with the unique solution, if there is one. A string that is no grid is a wrong answer.
    """
    given = take(puzzles)
    proposed = _paired(given, answers, "answers", lenient=True)
    return given.result(_core.verify(given.grids, proposed.grids, _threads(threads)))


@_per_puzzle
def rate(
    puzzles: Puzzles,
    *,
    max_er: float | None = None,
    techniques: bool = False,
    te_depth: bool = False,
    backdoor: bool = False,
    threads: int | None = None,
) -> Row | Table:
    """Rates difficulty on the Sudoku Explainer scale.

    Gives status, and for unique puzzles er, ep, ed, level and hardest. A puzzle is given up as
    "too_hard" once it is known to be rated above `max_er`. `techniques`, `te_depth` and `backdoor`
    each add the column of that name.
    """
    given = take(puzzles)
    extras = bool(techniques), bool(te_depth), bool(backdoor)
    return given.result(_core.rate(given.grids, _limit(max_er), *extras, _threads(threads)))


def _parse_lines(lines: Iterable[str]) -> list[Any]:
    """Pauses the garbage collector, which would spend most of the time rescanning the results."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        return [json.loads(line) for line in lines]
    finally:
        if collecting:
            gc.enable()


@_per_puzzle
def explain(
    puzzles: Puzzles,
    *,
    max_er: float | None = None,
    grids: bool = False,
    threads: int | None = None,
) -> Row | Table:
    """Finds a human solving path.

    Gives what `rate` gives, and the path both as text and as steps: a list of dicts with technique,
    rating, reason, effect and more. With `grids`, each step shows the candidates before it.
    """
    given = take(puzzles)
    found = _core.explain(given.grids, _limit(max_er), bool(grids), _threads(threads))
    paths = _parse_lines(found["json"])
    columns = {}
    for name in ("status", "er", "ep", "ed", "level", "hardest", "steps"):
        values = np.fromiter((path[name] for path in paths), object)
        columns[name] = values.astype(float) if name in ("er", "ep", "ed") else values
    return given.result({**columns, "text": found["text"]})


def _range_text(value: _Range) -> str:
    if isinstance(value, tuple | list):
        low, high = map(_range_text, value)
        return f"{low}..{high}"
    return "" if value is None else str(value)


def _names_text(names: str | Iterable[str]) -> str:
    return names if isinstance(names, str) else ",".join(names)


def _grid_text(grid: Puzzles | None, name: str) -> str:
    if grid is None or isinstance(grid, str):
        return grid or ""
    is_mask = isinstance(grid, np.ndarray) and grid.dtype == bool
    return "".join(spell("", take(np.asarray(grid, int) if is_mask else grid, name).grids))


def generate(
    n: int = 1,
    *,
    level: str | None = None,
    er: _Range = None,
    clues: _Range = None,
    symmetry: str | None = None,
    pattern: Puzzles | None = None,
    solution: Puzzles | None = None,
    require: str | Iterable[str] = (),
    forbid: str | Iterable[str] = (),
    minimal: bool = False,
    rated: bool = True,
    seed: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> Table:
    """Makes `n` new puzzles, each with one solution.

    Gives puzzle, solution and clues, and if `rated`, er, ep, ed, level and hardest.

    `level` is "easy", "medium", "hard", "diabolical" or "extreme". `er` and `clues` take one value
    or a pair such as (8.5, 9.0), with None for an open end. `symmetry` is a name such as
    "rotate180". `pattern` says where the clues stand, and `solution` fixes some or all of the
    solution's cells. `require` and `forbid` name techniques. `minimal` keeps puzzles minimal even
    with a pattern or a high clue count.

    An impossible request raises ValueError. If the search gives up, or `timeout` seconds pass, the
    puzzles found so far are returned with a RuntimeWarning.
    """
    if timeout is not None and not timeout > 0:
        raise ValueError(f"timeout must be above 0, not {timeout}")
    seed = _seed(seed)
    options = _core.GenerateOptions(
        seed,
        level or "",
        _range_text(er),
        _range_text(clues),
        symmetry or "",
        _grid_text(pattern, "pattern"),
        _grid_text(solution, "solution"),
        _names_text(require),
        _names_text(forbid),
        bool(minimal),
        float(timeout or 0),
    )
    table = Table(
        _core.generate(_whole("n", n, 0, 10**12), options, bool(rated), _threads(threads))
    )
    table.seed = seed
    if len(table.puzzle) < n:
        warnings.warn(
            f"found only {len(table.puzzle)} of {n} puzzles", RuntimeWarning, stacklevel=2
        )
    return table


@_per_puzzle
def minimize(
    puzzles: Puzzles,
    *,
    symmetry: str | None = None,
    check: bool = False,
    seed: int | None = None,
    threads: int | None = None,
) -> Row | Table:
    """Removes redundant clues, in a seeded order and, with `symmetry`, only in such groups.

    Gives status and the new puzzle; one that is not unique is left as it is. With `check`, gives
    status and minimal: whether the puzzle is unique and has no clue to spare.
    """
    given = take(puzzles)
    seed = _seed(seed)
    columns = _core.minimize(given.grids, symmetry or "", seed, bool(check), _threads(threads))
    return given.result(columns, None if check else seed)


@_per_puzzle
def canon(puzzles: Puzzles, *, threads: int | None = None) -> Row | Table:
    """Gives minlex, the form that a grid shares with all its isomorphs, and automorphisms."""
    given = take(puzzles)
    return given.result(_core.canon(given.grids, _threads(threads)))


def augment(
    puzzles: Puzzles,
    n: int = 1,
    *,
    solutions: Puzzles | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Table:
    """Makes `n` random isomorphs of each puzzle, on consecutive rows.

    Gives puzzle, solution if `solutions` are given, and group: the source's number, from 1.
    """
    given = take(puzzles)
    n, seed = _whole("n", n, 1, 10**12), _seed(seed)
    sources = {"puzzle": given}
    if solutions is not None:
        sources["solution"] = _paired(given, solutions, "solutions")
    columns: dict[str, Any] = {
        name: _core.augment(source.grids, n, seed, _threads(threads))
        for name, source in sources.items()
    }
    columns["group"] = np.arange(1, len(given.grids) + 1).repeat(n)
    return given.table(columns, seed)


def read(
    source: os.PathLike[str] | Puzzles, *, column: str | None = None, skip_malformed: bool = False
) -> Table:
    """Reads a file or a list of files, a text of puzzles, or puzzles in any other form.

    `table.puzzle` is uint8 of shape (N, 81), and `table["puzzle"]` strings. A file's other columns
    come as strings. Its format and compression are recognised; `column` names the puzzles' column
    if that is ambiguous. A malformed record raises ValueError, unless `skip_malformed`.
    """
    data: Any = source
    if isinstance(data, Iterator):
        data = list(data)
    names = [data] if isinstance(data, str | bytes | os.PathLike) else data
    if isinstance(names, list | tuple) and names and (names is not data or _is_file(names[0])):
        return Table(
            _core.read(list(map(_file_or_text, names)), column or "", bool(skip_malformed))
        )
    return Table(puzzle=take(data).grids)


def _is_file(name: Any) -> bool:
    """Whether an item of a list names a file, even a missing one, and is no part of a puzzle."""
    if not isinstance(name, str):
        return isinstance(name, os.PathLike)
    has_word = re.search(r"[^\W\d_xX]", name) is not None
    return os.path.isfile(name) or (has_word and not _core.is_puzzle_text(os.fsencode(name)))


def _file_or_text(name: str | bytes | os.PathLike[str]) -> bytes:
    encoded = os.fsencode(name)
    if name != "-" and not _core.is_puzzle_text(encoded):
        os.stat(name)  # raises FileNotFoundError and its kin
    return encoded
