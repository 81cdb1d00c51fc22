import csv
import json
import os
import pty
import subprocess

import pytest
from puzzles import A_SOLVED, B_SOLVED, CLASH, EMPTY, A, B, obeys, pencilmarks


def table(path):
    with path.open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


def test_every_known_status(ninefold, data):
    rows = ninefold("solve", data / "status.tsv").rows
    assert len(rows) == len(table(data / "status.tsv"))
    for row in rows:
        assert row["status"] == row["input_status"]
        if row["status"] == "multiple":
            assert obeys(row["solution"], row["puzzle"])
        else:
            assert row["solution"] == row["input_solution"]


def test_columns_statuses_and_summary(ninefold, tmp_path):
    lines = f"{A} first\n{EMPTY}\n{CLASH}\n{A[1:]}\n{pencilmarks(B)}\n"
    result = ninefold("solve", "--summary", "s.json", stdin=lines, status=1)
    assert result.out.startswith("puzzle\tstatus\tsolution\tclues\tguesses\tdepth\tnote\n")
    assert result.column("status") == ["unique", "multiple", "unsolvable", "malformed", "unique"]
    assert result.column("clues") == ["24", "0", "2", "", "25"]
    assert result.column("puzzle")[3:] == [A[1:], pencilmarks(B)]
    assert result.column("solution")[2:] == ["", "", B_SOLVED]
    assert "standard input:4: 80 cells" in result.err
    assert "99th percentile" in result.err
    assert "without guessing: 75.0%" in result.err
    summary = json.loads((tmp_path / "s.json").read_text())
    assert summary["counts"]["status"] == {
        "unique": 2,
        "multiple": 1,
        "unsolvable": 1,
        "malformed": 1,
    }
    assert summary["figures"]["guesses_max"] == int(result.column("guesses")[1])


def test_first_fields_and_quiet(ninefold):
    result = ninefold("solve", A, "--first", "--fields", "solution,status", "--no-header", "-q")
    assert (result.out, result.err) == (f"{A_SOLVED}\tsolved\n", "")


def test_same_bytes_on_any_threads_and_vectors(ninefold, data):
    expected = ninefold("solve", data / "ratings.tsv", "--threads", 1).data
    for threads in (2, 5):
        assert ninefold("solve", data / "ratings.tsv", "--threads", threads).data == expected
    refused = []
    for simd in ("avx512", "avx2", "sse4", "neon", "scalar"):
        result = ninefold("solve", data / "ratings.tsv", "--simd", simd, status=None)
        if result.status == 2 and f"lacks {simd}" in result.err:
            refused.append(simd)
        else:
            assert result.data == expected
            assert simd in ninefold("--version", "--simd", simd).out
    assert "scalar" not in refused
    assert {"neon", "sse4"} & set(refused)


@pytest.mark.parametrize("solver", ["backtrack", "fewest"])
def test_textbook_solvers_and_their_trace(ninefold, tmp_path, solver):
    easy = "." * 12 + A_SOLVED[12:]
    lines = f"{CLASH}\n{easy}\n"
    result = ninefold("solve", "--solver", solver, "--trace", "t.jsonl", stdin=lines)
    assert result.column("status") == ninefold("solve", stdin=lines).column("status")
    assert result.data == ninefold("solve", "--solver", solver, stdin=lines).data
    trace = (tmp_path / "t.jsonl").read_text()
    events = [json.loads(line) for line in trace.splitlines()]
    assert (2, A_SOLVED) in [(event["record"], event.get("grid")) for event in events]
    assert ninefold("solve", "--solver", solver, "--trace", "-", stdin=lines).out == trace


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve", A, "--fields", "nope"], "no column 'nope'"),
        (["solve", A, "--threads", "0"], "--threads"),
        (["solve", A, "--format", "xml"], "tsv, csv"),
        (["solve", A, "--frist"], "unknown option --frist"),
        (["solve", A, "--trace", "t"], "--solver"),
        (["count", A, "--limit", "-1"], "--limit"),
        (["slove"], "no command 'slove'"),
        ([], "Usage"),
    ],
)
def test_usage_errors(ninefold, arguments, message):
    result = ninefold(*arguments, status=2)
    assert message in result.err
    assert result.out == ""


def test_every_command_has_help_with_examples(ninefold):
    listing = ninefold("--help").out.split("Commands:\n")[1].split("\n\n")[0]
    names = [line.split()[0] for line in listing.splitlines() if line[2] != " "]
    assert {"solve", "count", "convert", "verify"} <= set(names)
    for name in names:
        assert f"ninefold {name}" in ninefold(name, "--help").out.split("Examples:")[1]


def test_a_typed_puzzle_is_drawn_on_a_terminal(program):
    ours, theirs = pty.openpty()
    subprocess.run([program, "solve", A, "-q"], stdout=theirs, check=True)
    assert "| 9 3 7 | 8 4 6 | 2 5 1 |" in os.read(ours, 4096).decode()


CORPUS_SIZES = {
    "kaggle.csv": 20_000,
    "kaggle3m.csv": 7_034,
    "minimal.txt": 21_375,
    "clue17.txt": 49_158,
    "top1465.txt": 1_465,
    "hard11.txt": 48_766,
    "hardest.txt": 375,
    "multiple.txt": 10_000,
    "hardest_database.txt": 376,
    "te2.txt": 26_370,
    "te3.txt": 9_009,
    "te_depth.tsv": 342,
    "sudoku_exchange.txt": 1_000,
    "euler96.txt": 50,
    "se_ratings.tsv": 1_834,
}


@pytest.mark.parametrize(("name", "size"), CORPUS_SIZES.items())
def test_public_corpora(ninefold, corpora, name, size):
    out = ninefold("solve", corpora / name, "--fields", "puzzle,status,solution", "--no-header").out
    rows = [line.split("\t") for line in out.splitlines()]
    assert len(rows) == size
    assert {row[1] for row in rows} == {"multiple" if name == "multiple.txt" else "unique"}
    assert all(obeys(solution, puzzle) for puzzle, _, solution in rows)
