"""The forms that puzzles come in, and that results go back in."""

import copy
import gzip
import pickle

import ninefold
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
CLASH = "55" + "." * 79


def digits(text):
    return np.array([int(c) for c in text.replace(".", "0")])


def rows(text):
    return [text[i : i + 9] for i in range(0, 81, 9)]


def boxed(text):
    lines = [" | ".join(" ".join(row[i : i + 3]) for i in (0, 3, 6)) for row in rows(text)]
    return "\n------+-------+------\n".join("\n".join(lines[i : i + 3]) for i in (0, 3, 6))


NESTED = digits(SOLUTION).reshape(9, 9).tolist()


@pytest.mark.parametrize(
    ("puzzle", "solution"),
    [
        (PUZZLE, SOLUTION),
        (PUZZLE.replace(".", "0") + "\r\n", SOLUTION),
        (PUZZLE.encode(), SOLUTION),
        (np.str_(PUZZLE), SOLUTION),
        (boxed(PUZZLE), SOLUTION),
        (rows(PUZZLE), SOLUTION),
        (digits(PUZZLE).reshape(9, 9).tolist(), NESTED),
        ([list(row) for row in rows(PUZZLE)], NESTED),
        ([[None if c == "." else int(c) for c in row] for row in rows(PUZZLE)], NESTED),
        (digits(PUZZLE).tolist(), digits(SOLUTION).tolist()),
        (digits(PUZZLE), digits(SOLUTION).astype(np.uint8)),
        (digits(PUZZLE).reshape(9, 9), np.array(NESTED, np.uint8)),
    ],
)
def test_one_puzzle_comes_back_in_its_own_form(puzzle, solution):
    row = ninefold.solve(puzzle)
    assert type(row.solution) is type(solution)
    assert np.array_equal(row.solution, solution)
    assert (row.status, row["clues"], type(row.clues)) == ("unique", 30, int)


def test_what_does_not_apply_to_one_puzzle_is_none():
    assert ninefold.solve(CLASH).solution is None
    assert ninefold.solve(digits(CLASH)).solution is None
    assert set(ninefold.rate(CLASH, backdoor=True).values()) == {"unsolvable", None}
    assert ninefold.verify(PUZZLE, SOLUTION) == {"correct": True, "cells_right": 51}
    assert ninefold.canon("." * 81).minlex == "." * 81
    with pytest.raises(AttributeError, match="only solutions, capped"):
        _ = ninefold.count(PUZZLE).er


BATCH = np.array([digits(PUZZLE), digits(CLASH)] * 2)
TEXTS = [PUZZLE, CLASH] * 2


@pytest.mark.parametrize(
    "batch",
    [
        *(BATCH.astype(kind) for kind in ("u1", "i1", "u2", ">i4", "i8", "u8", object)),
        BATCH.reshape(4, 9, 9),
        np.asfortranarray(BATCH.reshape(4, 9, 9), np.uint8),
        BATCH.astype(np.uint8).repeat(2, axis=1)[:, ::2],
        BATCH.astype(np.uint8)[::-1].copy()[::-1],
        np.frombuffer(BATCH.astype(np.uint8).tobytes(), np.uint8).reshape(4, 81),
        BATCH.reshape(4, 9, 9).tolist(),
        np.ma.masked_array(np.where(BATCH == 0, 1, BATCH), mask=BATCH == 0),
        list(BATCH),
        pd.DataFrame(BATCH),
        pd.Series(list(BATCH)),
        TEXTS,
        tuple(TEXTS),
        np.array(TEXTS),
        np.array(TEXTS, "S81"),
        pd.Series(TEXTS, index=[7, 5, 3, 1]),
        pd.Series(TEXTS, dtype="category"),
        pd.DataFrame({"id": range(4), "puzzle": TEXTS}),
        pa.array(TEXTS),
    ],
)
def test_a_batch_goes_straight_into_a_frame(batch):
    frame = pd.DataFrame(ninefold.solve(batch))
    assert list(frame.columns) == ["status", "solution", "clues", "guesses", "depth"]
    assert frame.status.tolist() == ["unique", "unsolvable"] * 2
    assert frame.solution.fillna("none").tolist() == [SOLUTION, "none"] * 2
    assert ninefold.read(batch)["puzzle"].tolist() == TEXTS


@pytest.mark.parametrize("size", [0, 1, 9, 81])
@pytest.mark.parametrize(
    "call",
    [
        ninefold.solve,
        ninefold.count,
        ninefold.rate,
        ninefold.explain,
        ninefold.minimize,
        ninefold.canon,
        ninefold.augment,
        ninefold.read,
    ],
)
def test_no_size_of_batch_is_mistaken_for_one_puzzle(call, size):
    for batch in ([PUZZLE] * size, np.tile(digits(PUZZLE), (size, 1))):
        assert len(pd.DataFrame(call(batch))) == size


def test_a_table_keeps_both_its_faces():
    table = ninefold.augment(BATCH.reshape(4, 9, 9), seed=1)
    for same in (table, pickle.loads(pickle.dumps(table)), copy.deepcopy(table)):
        assert (same.puzzle.shape, same["puzzle"].shape, same.seed) == ((4, 9, 9), (4,), 1)
    assert dict(table)["puzzle"].shape == table.get("puzzle").shape == (4,)
    assert pa.table(table).shape == (4, 2)


def changed(value, dtype):
    batch = BATCH.astype(dtype)
    batch[2, 10] = value
    return batch


@pytest.mark.parametrize(
    ("batch", "message"),
    [
        (changed(10, "u1"), r"puzzles\[2\]: r2c2 is 10,"),
        (changed(-1, "i1"), r"puzzles\[2\]: r2c2 is -1,"),
        (changed(257, "i8"), r"puzzles\[2\]: r2c2 is 257,"),
        (changed(2**70, object).tolist(), r"puzzles\[2\]: r2c2 is 118"),
        (changed(1.5, object).tolist(), r"puzzles\[2\]: r2c2 is 1.5,"),
        (BATCH[:, :80], r"shape \(4, 80\)"),
        (BATCH.reshape(4, 3, 27), r"shape \(4, 3, 27\)"),
        (np.array(5), r"shape \(\)"),
        ([NESTED, NESTED, NESTED[:8]], r"puzzles\[2\] has shape \(8, 9\)"),
        ([*NESTED[:8], [1] * 8], r"puzzles\[8\] has shape \(8,\)"),
        ([PUZZLE, PUZZLE[1:]], r"puzzles\[1\]: 80 cells"),
        ([PUZZLE, "?" + PUZZLE[1:]], r"puzzles\[1\]: '\?'"),
        ([PUZZLE, PUZZLE + "\n" + PUZZLE], r"puzzles\[1\]: more than one"),
        ([PUZZLE, "é" * 81], r"puzzles\[1\]"),
        (pd.Series([None, PUZZLE]), r"puzzles\[0\]: a string is needed"),
        ("123456789" * 81, "pencilmark"),
        (__file__, r"ninefold\.read"),
        (pd.Series([4.3e78]), "dtype=str"),
        ({"quizzes": TEXTS}, "no column 'puzzle'"),
    ],
)
def test_bad_puzzles_are_named(batch, message):
    with pytest.raises(ValueError, match=message):
        ninefold.solve(batch)


@pytest.mark.parametrize("batch", [BATCH.astype(float), BATCH > 0, None, 5])
def test_other_types_are_refused(batch):
    with pytest.raises(TypeError):
        ninefold.solve(batch)


def test_read_takes_files_with_their_columns(tmp_path):
    path = tmp_path / "set.csv.gz"
    path.write_bytes(gzip.compress(f"quizzes,solutions,by\n{PUZZLE},{SOLUTION},Zoë\n".encode()))
    for source, size in ((path, 1), (str(path), 1), ([path, path], 2), (tmp_path.glob("*.gz"), 1)):
        table = ninefold.read(source)
        assert table.puzzle.tolist() == [digits(PUZZLE).tolist()] * size
        assert table["by"].tolist() == ["Zoë"] * size
        assert ninefold.verify(table, table.solutions).correct.all()
    assert ninefold.read(path, column="solutions")["puzzle"].tolist() == [SOLUTION]
    with pytest.raises(ValueError, match="there is no column 'grids'"):
        ninefold.read(path, column="grids")
    assert ninefold.read("\n".join(TEXTS))["puzzle"].tolist() == TEXTS


def test_read_names_faults(tmp_path):
    path = tmp_path / "set.txt"
    for missing in (path, str(path), [str(path)]):
        with pytest.raises(FileNotFoundError):
            ninefold.read(missing)
    path.write_text(f"{PUZZLE} a\n{PUZZLE[1:]} b\n{CLASH} c\n")
    with pytest.raises(ValueError, match=r"set\.txt:2: 80 cells"):
        ninefold.read(path)
    assert ninefold.read(path, skip_malformed=True)["note"].tolist() == ["a", "c"]
    path.write_bytes(gzip.compress(PUZZLE.encode())[:-3])
    with pytest.raises(OSError, match=r"set\.txt"):
        ninefold.read(path)
