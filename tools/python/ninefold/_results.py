"""What the functions return."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core

Texts = NDArray[np.object_]
Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
Booleans = NDArray[np.bool_]


def spell(name: str, grids: NDArray[Any]) -> Texts:
    """A column of grids as strings. A solution that is all blanks is None."""
    return _core.spell(np.ascontiguousarray(grids, np.uint8).reshape(-1, 81), name == "solution")


class _Result(dict[str, Any]):
    seed: int | None = None
    """The seed of a call that uses one, whether it was given or chosen at random."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"there is no {name!r} here, only {', '.join(self)}")
        return dict.__getitem__(self, name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (list(dict.items(self)),), vars(self)

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={value!r}" for name, value in dict.items(self))
        return f"{type(self).__name__}({values})"


class Row(_Result):
    """The results for one puzzle: a dict whose values are also attributes.

    A value that does not apply is None. Grids have the form that the puzzle came in.
    """

    puzzle: Any
    solution: Any
    minlex: Any
    status: str
    clues: int
    guesses: int
    depth: int
    solutions: int
    capped: bool
    correct: bool
    cells_right: int | None
    er: float | None
    ep: float | None
    ed: float | None
    level: str | None
    hardest: str | None
    techniques: str | None
    te_depth: int | None
    backdoor: int | None
    minimal: bool
    automorphisms: int
    steps: list[dict[str, Any]]
    text: str


class Table(_Result):
    """The results for a batch: a dict of arrays with a row per puzzle, for `pd.DataFrame(table)`.

    `table["solution"]` is always a flat column, with grids as strings. `table.solution` has grids
    in the form that the puzzles came in: as strings, or as uint8 of shape (N, 81) or (N, 9, 9).

    A value that does not apply is NaN among numbers, None among strings, and all 0 among grids.
    """

    puzzle: NDArray[Any]
    solution: NDArray[Any]
    minlex: NDArray[Any]
    status: Texts
    clues: Integers
    guesses: Integers
    depth: Integers
    solutions: NDArray[Any]
    capped: Booleans
    correct: Booleans
    cells_right: Floats
    er: Floats
    ep: Floats
    ed: Floats
    level: Texts
    hardest: Texts
    techniques: Texts
    te_depth: Floats
    backdoor: Floats
    minimal: Booleans
    automorphisms: Integers
    group: Integers
    steps: NDArray[np.object_]
    text: Texts

    def __getitem__(self, name: str) -> NDArray[Any]:
        column: NDArray[Any] = super().__getitem__(name)
        return spell(name, column) if np.ndim(column) > 1 else column

    # pandas and pyarrow take only a dict as a table, and a dict's own methods skip __getitem__.
    # Having an __iter__ makes dict(table) and **table use it.
    def __iter__(self) -> Iterator[str]:
        return super().__iter__()

    get = Mapping.get  # type: ignore[assignment]
    items = Mapping.items  # type: ignore[assignment]
    values = Mapping.values  # type: ignore[assignment]
