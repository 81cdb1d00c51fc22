"""Puzzles in the forms that users have, as the one array that the engine takes."""

import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._results import Row, Table, spell


class _Array(Protocol):
    def __array__(self) -> NDArray[Any]: ...


Puzzles: TypeAlias = str | bytes | _Array | Iterable[Any]
"""One puzzle or a batch, in any form."""

_GRID_SHAPES = ((81,), (9, 9))
_CELLS: dict[str | None, int] = dict.fromkeys([None, "", *" ._xX"], 0)
_CELLS.update((str(digit), digit) for digit in range(10))
# In a batch, these columns are floats so that they can hold NaN.
_WHOLE_NUMBERS = ("cells_right", "te_depth", "backdoor")


@dataclass
class Input:
    """Puzzles, and the form to give results in."""

    grids: NDArray[np.uint8]  # contiguous, of shape (N, 81)
    single: bool
    shape: tuple[int, ...] | None  # of each grid; None for strings
    as_list: bool = False

    def table(self, columns: Mapping[str, NDArray[Any]], seed: int | None = None) -> Table:
        table = Table({name: self._shaped(name, column) for name, column in columns.items()})
        table.seed = seed
        return table

    def result(self, columns: Mapping[str, NDArray[Any]], seed: int | None = None) -> Row | Table:
        if not self.single:
            return self.table(columns, seed)
        row = Row({name: self._only_value(name, column) for name, column in columns.items()})
        row.seed = seed
        return row

    def _shaped(self, name: str, column: NDArray[Any]) -> NDArray[Any]:
        if column.ndim == 1:
            return column
        return spell(name, column) if self.shape is None else column.reshape(-1, *self.shape)

    def _only_value(self, name: str, column: NDArray[Any]) -> Any:
        if column.ndim > 1:
            if name == "solution" and not column.any():
                return None
            grid = self._shaped(name, column)[0]
            return grid.tolist() if self.as_list else grid
        value = column.item()
        if isinstance(value, float) and math.isnan(value):
            return None
        return int(value) if name in _WHOLE_NUMBERS else value


def take(data: Any, name: str = "puzzles", lenient: bool = False) -> Input:
    """Raises ValueError for anything that is no grid, except strings if `lenient`."""
    if isinstance(data, os.PathLike) or (isinstance(data, str) and _names_file(data)):
        raise ValueError(f"{name} is the path of a file; pass ninefold.read(path)")
    if isinstance(data, str | bytes):
        return Input(_core.parse([data], name, lenient), single=True, shape=None)
    if isinstance(data, Mapping):
        return take(_puzzle_column(data, name), name, lenient)
    if "puzzle" in getattr(data, "columns", ()):
        return take(data["puzzle"], name, lenient)
    if hasattr(data, "__array__"):
        array = np.asarray(data.filled(0) if isinstance(data, np.ma.MaskedArray) else data)
        if array.ndim != 1 or array.dtype.kind not in "OSUT":
            return _take_cells(array, name)
        return _take_items(array.tolist(), name, lenient)
    if not isinstance(data, Iterable):
        raise TypeError(f"{name} must be a string, a list or an array, not {type(data).__name__}")
    return _take_items(list(data), name, lenient)


def _names_file(text: str) -> bool:
    return len(text) != 81 and os.path.isfile(text)


def _puzzle_column(table: Mapping[str, Any], name: str) -> Any:
    if "puzzle" not in table:
        raise ValueError(f"{name} has no column 'puzzle'; pass the one that holds the grids")
    return table.puzzle if isinstance(table, Table) else table["puzzle"]


def _take_items(items: list[Any], name: str, lenient: bool) -> Input:
    """The items may be puzzles, or the rows or cells of one."""
    first = next((item for item in items if not _is_missing(item)), None)
    if len(items) == 81 and _is_cell(first) and first is not None and all(map(_is_cell, items)):
        return _take_cells(np.array(items, dtype=object), name, as_list=True)
    if first is None or isinstance(first, str | bytes):
        if len(items) == 9 and all(isinstance(row, str) and 9 <= len(row) < 41 for row in items):
            return take("\n".join(items), name, lenient)
        return Input(_core.parse(items, name, lenient), single=False, shape=None)
    try:
        array = np.array(items)
    except ValueError:
        raise ValueError(_describe_ragged(items, name)) from None
    # NumPy turns a mixture into text, and integers into floats if one is huge.
    cells = array if array.dtype.kind in "iu" else np.array(items, dtype=object)
    return _take_cells(cells, name, as_list=isinstance(first, list | tuple | int))


def _is_missing(item: Any) -> bool:
    """Whether the item is None, NaN or pandas' NA."""
    return item is None or isinstance(item, float) or type(item).__name__ == "NAType"


def _is_cell(item: Any) -> bool:
    return item is None or isinstance(item, Integral) or (isinstance(item, str) and len(item) < 2)


def _describe_ragged(items: list[Any], name: str) -> str:
    shapes = [np.array(item, dtype=object).shape for item in items]
    usual = max(((9, 9), (81,), (9,)), key=shapes.count)
    index = next((i for i, shape in enumerate(shapes) if shape != usual), 0)
    return f"{name}[{index}] has shape {shapes[index]}, not {usual}"


def _take_cells(array: NDArray[Any], name: str, as_list: bool = False) -> Input:
    single = array.shape in _GRID_SHAPES
    shape = array.shape if single else array.shape[1:]
    if array.shape == (0,):
        return Input(np.empty((0, 81), np.uint8), single=False, shape=None)
    if shape not in _GRID_SHAPES:
        hint = f"{name}[0] has shape {shape}" if shape else "read puzzles as text, with dtype=str"
        raise ValueError(
            f"{name} has shape {array.shape}, not (81,), (9, 9), (N, 81) or (N, 9, 9): {hint}"
        )
    cells = array.reshape(-1, 81)
    if cells.dtype.kind in "OUT":
        digits = np.array([_digit(cell) for cell in cells.flat], np.int8).reshape(-1, 81)
    elif cells.dtype.kind in "iu":
        digits = cells
    else:
        raise TypeError(f"{name} must hold integers, not {cells.dtype}; use .astype(int)")
    if digits.max(initial=0) > 9 or (digits.dtype.kind == "i" and digits.min(initial=0) < 0):
        index, cell = divmod(int(np.argmax((digits < 0) | (digits > 9))), 81)
        place = f"r{cell // 9 + 1}c{cell % 9 + 1}"
        raise ValueError(f"{name}[{index}]: {place} is {cells.item(index, cell)!r}, not 0 to 9")
    return Input(np.ascontiguousarray(digits, np.uint8), single, shape, as_list)


def _digit(cell: Any) -> int:
    """-1 if the cell is no digit or blank."""
    if isinstance(cell, Integral):
        return int(cell) if 0 <= int(cell) <= 9 else -1
    return _CELLS.get(cell, -1) if cell is None or isinstance(cell, str) else -1
