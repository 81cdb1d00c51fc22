import csv
import hashlib
import re
import shlex
import signal
import subprocess
import time
from pathlib import Path

import pytest

DATASETS = Path(__file__).resolve().parents[2] / "datasets"
GRID = "123456789456789123789123456231674895875912364694538217317265948542897631968341572"
FIRST_ROW = "123456789" + "." * 72


def test_writes_unique_rated_minimal_puzzles(ninefold):
    made = ninefold("generate", "-n", 50, "--seed", 1)
    assert " ".join(made.rows[0]) == "puzzle solution clues er ep ed level hardest"
    assert len(set(made.column("solution"))) == 50
    puzzles = "\n".join(made.column("puzzle"))
    solved, rated = ninefold("solve", stdin=puzzles), ninefold("rate", stdin=puzzles)
    assert set(solved.column("status")) == {"unique"}
    for name in ("solution", "clues"):
        assert made.column(name) == solved.column(name)
    for name in ("er", "ep", "ed", "level", "hardest"):
        assert made.column(name) == rated.column(name)
    assert set(ninefold("minimize", "--check", stdin=puzzles).column("minimal")) == {"true"}


@pytest.mark.parametrize("options", [[], ["--level", "hard"], ["--solution", FIRST_ROW]])
def test_a_seed_gives_one_sequence(ninefold, options):
    def run(*more):
        return ninefold("generate", *options, *more)

    longer = run("--seed", 2, "-n", 60, "--threads", 1)
    assert run("--seed", 2, "-n", 60, "--threads", 3).out == longer.out
    assert run("--seed", 2, "-n", 5, "--simd", "scalar").rows == longer.rows[:5]
    for field in ("puzzle", "solution"):
        assert (
            run("--seed", 2, "-n", 9, "--fields", field).column(field) == longer.column(field)[:9]
        )
    assert run("--seed", 3).rows != longer.rows[:1]


def test_a_random_seed_is_reported(ninefold):
    first = ninefold("generate", "-n", 2)
    seed = re.search(r"seed\D*(\d+)", first.err).group(1)
    assert ninefold("generate", "-n", 2, "--seed", seed).out == first.out


def test_techniques_are_required_and_forbidden(ninefold):
    options = ["--require", "x-wing", "--require", "pointing", "--forbid", "claiming,hidden_pair"]
    made = ninefold("generate", "-n", 3, "--seed", 1, "--er", "..4.2", *options)
    paths = ninefold("rate", "--fields", "techniques", stdin=made.out).column("techniques")
    assert len(paths) == 3
    for path in paths:
        used = set(re.findall(r"[a-z_]+", path))
        assert {"x_wing", "pointing"} <= used
        assert not {"claiming", "hidden_pair"} & used


def test_climbed_puzzles_are_unrelated(ninefold):
    made = ninefold("generate", "-n", 6, "--seed", 1, "--clues", 20)
    assert set(made.column("clues")) == {"20"}
    grids = "\n".join(made.column("solution"))
    assert len(set(ninefold("canon", stdin=grids).column("minlex"))) == 6


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--clues", 16], "fewer than 17"),
        (["--level", "easy", "--require", "x-wing"], "at least 3.2"),
        (["--pattern", "x" * 72 + "." * 9, "--symmetry", "rotate180"], "symmetry"),
        (["--solution", "12345678.........9" + "." * 63], "unsolvable"),
        (["--solution", GRID, "--shard", "1/2"], "--shard"),
    ],
)
def test_an_impossible_request_is_refused(ninefold, tmp_path, options, reason):
    assert reason in ninefold("generate", *options, "-o", "set.tsv", status=2).err
    assert not list(tmp_path.iterdir())


def test_a_timeout_keeps_the_start_of_the_set(ninefold):
    options = ["generate", "--seed", 1, "--level", "easy"]
    short = ninefold(*options, "-n", 10**9, "--timeout", 0.3, status=1)
    assert f"the set is short, {len(short.rows):,} of 1,000,000,000" in short.err
    assert "hit rate" in short.err
    start = short.rows[:20]
    assert ninefold(*options, "-n", len(start)).rows == start


def test_a_set_that_runs_out_of_puzzles_is_short(ninefold):
    # Every cell of this grid is like many others, so its 81 puzzles are mostly isomorphs.
    regular = "".join(str((3 * (r % 3) + r // 3 + c) % 9 + 1) for r in range(9) for c in range(9))
    made = ninefold("generate", "-n", 81, "--clues", 80, "--solution", regular, status=1)
    assert "only repeats" in made.err
    forms = ninefold("canon", stdin=made.out).column("minlex")
    assert 0 < len(forms) == len(set(forms)) < 81


def test_shards_add_up(ninefold):
    options = ["generate", "-n", 50, "--seed", 4, "--level", "medium", "--no-header"]
    shards = [ninefold(*options, "--shard", f"{k}/3").out for k in (1, 2, 3)]
    assert all(shards)
    assert "".join(shards) == ninefold(*options).out


@pytest.mark.parametrize("options", [[], ["--solution", GRID, "--clues", "78"]])
def test_an_interrupted_run_resumes(ninefold, program, tmp_path, options):
    command = ["generate", "-n", "30000", "--seed", "5", "--fields", "puzzle", *options]
    partial = tmp_path / "set.tsv.partial"
    run = subprocess.Popen([program, *command, "--threads", "1", "-o", "set.tsv"], cwd=tmp_path)
    while run.poll() is None and not (partial.exists() and partial.stat().st_size > 5000):
        time.sleep(0.002)
    run.send_signal(signal.SIGINT)
    if run.wait() != 130:
        pytest.skip("the run ended before it could be interrupted")
    ninefold(*command, "-o", "set.tsv", "--resume")
    assert (tmp_path / "set.tsv").read_text() == ninefold(*command).out


def dataset_commands():
    return re.findall(
        r"^ninefold (.*) -o datasets/(\S+)$", (DATASETS / "README.md").read_text(), re.M
    )


def test_every_dataset_has_its_command():
    files = {path.name for path in DATASETS.iterdir()} - {"README.md", "corpora.tsv"}
    assert {name for _, name in dataset_commands()} == files


@pytest.mark.parametrize(("command", "name"), dataset_commands())
def test_a_dataset_is_what_its_command_makes(ninefold, command, name):
    expected = (DATASETS / name).read_text()
    if name == "extreme.tsv":  # slow under sanitizers, so only its start
        command = re.sub(r"-n \d+", "-n 1", command)
        expected = "".join(expected.splitlines(keepends=True)[:2])
    assert ninefold(*shlex.split(command)).out == expected


def test_the_listed_corpora_have_their_checksums(corpora):
    with (DATASETS / "corpora.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    assert rows
    for row in rows:
        assert hashlib.sha256((corpora / row["file"]).read_bytes()).hexdigest() == row["sha256"]
