import csv
import json
import signal
import subprocess
import time

import pytest

XY_WING = "4.5..2..8.1.....2.96.85...........94..4...3..83...........95.67.5.....4.6..3..1.9"
CHAINS = ".4.2.......5.....9.6.375....71..6..5.9.....4.4..5..69....638.7.3.....4.......4.5."
RATING = ["er", "ep", "ed", "level", "hardest"]


def table(path):
    with path.open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


def numbers(rows):
    return [(row["er"], row["ep"], row["ed"]) for row in rows]


def test_columns(ninefold):
    (row,) = ninefold("rate", XY_WING).rows
    assert [row[name] for name in ["status", *RATING]] == [
        "unique", "4.2", "1.2", "1.2", "hard", "xy_wing",
    ]  # fmt: skip
    assert not {"techniques", "te_depth", "backdoor"} & set(row)


def test_matches_sudoku_explainer_on_any_thread_count(ninefold, data):
    one, two = (ninefold("rate", data / "ratings.tsv", "--threads", n) for n in (1, 3))
    assert one.data == two.data
    assert numbers(one.rows) == numbers(table(data / "ratings.tsv"))
    assert one.column("input_er") == one.column("er")


def test_only_unique_puzzles_are_rated(ninefold):
    lines = ["." * 81, "11" + "." * 79, XY_WING[:70], XY_WING]
    rows = ninefold("rate", stdin="\n".join(lines), status=1).rows
    assert [row["status"] for row in rows] == ["multiple", "unsolvable", "malformed", "unique"]
    assert [[bool(row[name]) for name in RATING] for row in rows] == [[False] * 5] * 3 + [
        [True] * 5
    ]


@pytest.mark.parametrize(
    ("limit", "statuses"),
    [("7.3", ["unique"] * 2), ("7.29", ["unique", "too_hard"]), ("4", ["too_hard"] * 2)],
)
@pytest.mark.parametrize("fields", ["status", "status,er,techniques"])
def test_max_er(ninefold, limit, statuses, fields):
    rows = ninefold(
        "rate", "--max-er", limit, "--fields", fields, stdin=f"{XY_WING}\n{CHAINS}"
    ).rows
    assert [row["status"] for row in rows] == statuses
    for row in rows:
        assert all(bool(row[name]) == (row["status"] == "unique") for name in list(row)[1:])


@pytest.mark.parametrize("limit", ["-1", "hard", "nan"])
def test_bad_max_er(ninefold, limit):
    assert "--max-er" in ninefold("rate", XY_WING, f"--max-er={limit}", status=2).err


def test_techniques_count_the_explained_steps(ninefold):
    (text,) = ninefold("rate", CHAINS, "--fields", "techniques").column("techniques")
    steps = json.loads(ninefold("explain", CHAINS, "--format", "jsonl").out)["steps"]
    names = [step["technique"] for step in steps]
    assert dict(item.split(":") for item in text.split()) == {n: str(names.count(n)) for n in names}


def test_pencilmarks_start_from_their_marks(ninefold):
    cells = [
        "".join(digit if clue in (digit, ".") else "." for digit in "123456789") for clue in XY_WING
    ]
    assert ninefold("rate", "".join(cells)).column("er") == ["4.2"]

    steps = json.loads(ninefold("explain", XY_WING, "--format", "jsonl").out)["steps"]
    for gone in (gone for step in steps for gone in step["eliminations"]):
        cell = 9 * int(gone["cell"][1]) + int(gone["cell"][3]) - 10
        cells[cell] = cells[cell].replace(str(gone["digit"]), ".")
    assert float(ninefold("rate", "".join(cells)).column("er")[0]) <= 2.5


def test_interrupt_ends_a_long_rating(program, data, tmp_path):
    puzzles = tmp_path / "slow.txt"
    puzzles.write_text((data / "slow_to_rate.txt").read_text() * 4)
    output = tmp_path / "rated.tsv"
    with subprocess.Popen([program, "rate", puzzles, "-o", output, "--quiet"]) as process:
        while process.poll() is None and not list(tmp_path.glob("*.partial")):
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == 130
    assert not output.exists()


def test_public_ratings(ninefold, corpora):
    rows = ninefold("rate", corpora / "se_ratings.tsv").rows
    assert numbers(rows) == numbers(table(corpora / "se_ratings.tsv"))


def test_published_ratings_from_11(ninefold, corpora):
    lines = [line.split() for line in (corpora / "te2.txt").read_text().splitlines()]
    sample = [line for line in lines if float(line[1]) >= 11][::784][:10]
    rows = ninefold("rate", stdin="\n".join(line[0] for line in sample)).rows
    assert [list(map(float, row)) for row in numbers(rows)] == [
        list(map(float, line[1:4])) for line in sample
    ]
