import json
import statistics
from collections import Counter

import pytest

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"


def stats(ninefold, *arguments, **options):
    return json.loads(ninefold("stats", *arguments, "--format", "json", **options).out)["files"]


@pytest.fixture
def puzzles(data):
    """Lines with unique, multiple and unsolvable puzzles."""
    rows = (data / "status.tsv").read_text().splitlines()[1::8]
    return "".join(row[:81] + "\n" for row in rows)


def test_agrees_with_the_rows_of_solve(ninefold, puzzles):
    solved = ninefold("solve", stdin=puzzles)
    [got] = stats(ninefold, stdin=puzzles)
    assert got["status"] == Counter(solved.column("status")) and len(got["status"]) == 3
    for name in "clues", "guesses":
        values = [int(value) for value in solved.column(name)]
        assert got[name]["counts"] == Counter(solved.column(name))
        assert got[name]["mean"] == pytest.approx(statistics.mean(values))
        assert got[name]["median"] == statistics.median_low(values)
        assert (got[name]["min"], got[name]["max"]) == (min(values), max(values))
    assert got["er"] is None
    assert stats(ninefold, "--threads", 3, stdin=solved.out) == [got]


def test_rate_agrees_with_the_rows_of_rate(ninefold):
    puzzles = ninefold("generate", "-n", 30, "--seed", 1, "--fields", "puzzle").out
    rated = ninefold("rate", stdin=puzzles)
    [got] = stats(ninefold, "--rate", stdin=puzzles)
    assert got["er"]["counts"] == Counter(rated.column("er"))
    assert got["level"] == Counter(rated.column("level"))
    assert got["hardest"] == Counter(rated.column("hardest"))
    assert stats(ninefold, stdin=rated.out) == [got]


def test_uses_columns_and_fills_their_gaps(ninefold):
    table = f"puzzle,status,guesses,er\n{PUZZLE},solved,7,9.1\n{PUZZLE},done,,n/a\n"
    [got] = stats(ninefold, stdin=table)
    assert got["status"] == {"unique": 1, "solved": 1}
    assert got["guesses"]["counts"] == {"0": 1, "7": 1}
    assert (got["er"]["counts"], got["level"]) == ({"9.1": 1}, {"extreme": 1})


@pytest.mark.parametrize("form", ["tsv", "csv", "jsonl"])
def test_reads_output_that_has_no_puzzles(ninefold, form):
    rated = ninefold("rate", PUZZLE, "--fields", "er,hardest", "--format", form).out
    [got] = stats(ninefold, stdin=rated)
    assert (got["records"], got["level"], got["clues"]) == (1, {"easy": 1}, None)


def test_a_solution_is_not_taken_for_the_puzzle(ninefold):
    solved = ninefold("solve", PUZZLE, "--fields", "status,solution").out
    [got] = stats(ninefold, stdin=solved)
    assert (got["status"], got["clues"]) == ({"unique": 1}, None)
    assert stats(ninefold, "--column", "solution", stdin=solved)[0]["clues"]["max"] == 81
    assert "no puzzles to rate" in ninefold("stats", "--rate", stdin=solved, status=2).err
    assert "no puzzle" in ninefold("stats", stdin="name,age\nAda,36\n", status=2).err


def test_foreign_labels_are_bounded(ninefold):
    table = "puzzle,level\n" + "".join(f"{PUZZLE},grade {i}\n" for i in range(50))
    level = stats(ninefold, stdin=table)[0]["level"]
    assert (len(level), level["grade 0"], level["(others)"]) == (21, 1, 30)


def test_malformed_records_are_counted(ninefold):
    [got] = stats(ninefold, stdin=f"{PUZZLE}\n{PUZZLE[1:]}\n{PUZZLE}\n", status=1)
    assert (got["records"], got["clues"]["count"]) == (3, 2)
    assert got["status"] == {"unique": 2, "malformed": 1}


def test_files_side_by_side_with_their_text_escaped(ninefold, tmp_path, puzzles):
    (tmp_path / "<img src=x>.txt").write_text(puzzles)
    (tmp_path / "b.csv").write_text(f"puzzle,level\n{PUZZLE},<script>\x1b\n")
    out = ninefold("stats", "<img src=x>.txt", "b.csv", "--html", "page.html").out
    assert any(line.split() == ["<img", "src=x>.txt", "b.csv"] for line in out.splitlines())
    assert "█" in out and "\x1b" not in out
    page = (tmp_path / "page.html").read_text()
    assert "&lt;img src=x&gt;.txt" in page and "&lt;script&gt;" in page
    assert "<img" not in page and "<script" not in page
    assert page.count("<svg") == 4


def test_the_report_never_replaces_an_input(ninefold, tmp_path):
    (tmp_path / "a.txt").write_text(PUZZLE)
    assert "also an input" in ninefold("stats", "a.txt", "--html", "./a.txt", status=2).err
    assert (tmp_path / "a.txt").read_text() == PUZZLE


def test_a_form_that_it_lacks_is_refused(ninefold, tmp_path):
    assert "no such form" in ninefold("stats", "." * 81, "-o", "chart.svg", status=2).err
    assert not (tmp_path / "chart.svg").exists()
