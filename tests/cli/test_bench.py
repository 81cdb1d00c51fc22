import json
import os
import re
import signal
import subprocess
import time
import zlib
from pathlib import Path
from xml.etree import ElementTree

import pytest

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
# Its first row is 987654321, which is the last that `backtrack` tries.
SLOW = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9"
QUICK = (PUZZLE, "-n", 20, "--repeats", 2, "--seed", 1)


@pytest.fixture
def peer(program, tmp_path):
    """Makes a peer from a shell script, in which $1 and $2 are the files and `solve` solves $1."""

    def make(script, name="peer"):
        path = tmp_path / f"{name} script.sh"
        solve = f'in=$1; solve() {{ "{program}" solve "$in" --quiet --no-header "$@"; }}'
        path.write_text(f"{solve}\n{script}\n")
        return f"{name}=sh '{path}' {{in}} {{out}}"

    return make


def report(ninefold, *arguments, status=0):
    return json.loads(ninefold("bench", *arguments, "--format", "json", status=status).out)


def solvers(ninefold, *arguments, status=0):
    return report(ninefold, *arguments, status=status)["files"][0]["solvers"]


def test_default_is_the_kernel_proving_uniqueness(ninefold):
    got = report(ninefold, *QUICK)
    assert (got["mode"], got["timing"], got["clock"]) == ("uniqueness", "call", "cpu")
    [row] = got["files"][0]["solvers"]
    assert (row["result"], row["threads"], row["no_guess_share"]) == ("ok", 1, 1)
    assert len(row["runs"]) == 2
    assert row["puzzles_per_second"] * row["microseconds_per_puzzle"] == pytest.approx(1e6)


def test_options_add_rows(ninefold):
    got = report(ninefold, *QUICK, "--simd", "scalar", "--threads", 2, "--solver", "backtrack")
    rows = {row["solver"]: row for row in got["files"][0]["solvers"]}
    assert {"ninefold scalar", "ninefold scalar, 2 threads", "backtrack"} <= rows.keys()
    assert rows["backtrack"]["guesses_per_puzzle"] > 1
    assert got["clock"] == "wall"


def test_peers_get_the_seeded_isomorphs_that_the_checksum_names(ninefold, peer, tmp_path):
    copier = peer('cp "$1" seen.txt; solve --fields solution >"$2"')
    got = report(ninefold, *QUICK, "--peer", copier)
    seen = (tmp_path / "seen.txt").read_bytes()
    assert len(set(seen.split())) == 20 and PUZZLE.encode() not in seen
    assert got["files"][0]["crc32"] == f"{zlib.crc32(seen):08x}"
    assert got["files"][0]["crc32"] == report(ninefold, *QUICK)["files"][0]["crc32"]
    assert (got["timing"], got["baseline"]) == ("process", "peer")
    assert [row["checked"] for row in got["files"][0]["solvers"]] == ["solution+status", "solution"]


@pytest.mark.parametrize(
    "script, result, detail",
    [
        ('solve --fields solution | tr 12 21 >"$2"', "wrong", "breaks the rules or the clues"),
        ('solve --fields solution | head -n 19 >"$2"', "wrong", "19 lines for 20 puzzles"),
        ('cp "$1" "$2"', "wrong", "no solution"),
        ('[ -e ran ] || solve --fields solution >"$2"; touch ran', "wrong", "no output file"),
        ('solve --first | sed s/solved/unique/ >"$2"', "wrong", "control puzzles"),
        ("echo out of luck >&2; exit 3", "crashed", "exit status 3: out of luck"),
        ("kill -SEGV $$", "crashed", "Segmentation fault"),
    ],
)
def test_a_failing_peer_gets_no_speed(ninefold, peer, script, result, detail):
    ours, theirs = solvers(ninefold, *QUICK, "--peer", peer(script), status=1)
    assert (theirs["result"], theirs["puzzles_per_second"], theirs["runs"]) == (result, None, [])
    assert detail in theirs["detail"]
    assert ours["result"] == "ok" and ours["ratio"] is None


def test_time_limits(ninefold):
    rows = solvers(ninefold, *QUICK, "--timeout", 1, "--peer", "idle=sleep 100", status=1)
    assert rows[1]["result"] == "timed out"
    rows = solvers(ninefold, SLOW, "--solver", "backtrack", "--timeout", 0.2, status=1)
    assert rows[1]["result"] == "timed out"


def test_counting_peers_and_standard_streams(ninefold, program):
    counter = f"counter='{program}' count --limit 2 --fields solutions"
    liar = "liar=sed s/.*/1/"
    rows = solvers(ninefold, *QUICK, "--counting-peer", counter, "--counting-peer", liar, status=1)
    assert [(row["result"], row["checked"]) for row in rows[1:]] == [
        ("ok", "count"),
        ("wrong", None),
    ]


def test_first_solution_mode_is_labelled(ninefold, peer):
    out = ninefold(
        "bench", *QUICK, "--first", "--solver", "fewest", "--peer", peer('solve --first >"$2"')
    ).out
    assert "Speed, first solution" in out and "whole process" in out


def test_no_shell_reads_the_command(ninefold, tmp_path):
    ninefold("bench", *QUICK, "--peer", "echo=echo $(touch made) > made", status=1)
    assert not (tmp_path / "made").exists()


def test_every_form_from_one_run(ninefold, peer, tmp_path):
    named = peer('solve >"$2"', "<b>|")
    ninefold("bench", *QUICK, "--peer", named, "-o", "a.md", "-o", "a.svg", "-o", "a.html")
    assert "| \\<b\\>\\| " in (tmp_path / "a.md").read_text()
    assert (
        "1\N{MULTIPLICATION SIGN} <b>|"
        in ElementTree.parse(tmp_path / "a.svg").getroot().itertext()
    )
    page = (tmp_path / "a.html").read_text()
    assert page.count("<svg") == 2 and "<b>" not in page


def test_ctrl_c_ends_the_peer_and_removes_its_files(program, peer, tmp_path):
    sleeper = peer('echo $$ "$1" >started.tmp; mv started.tmp started; exec sleep 100')
    with subprocess.Popen([program, "bench", PUZZLE, "--peer", sleeper], cwd=tmp_path) as bench:
        while bench.poll() is None and not (tmp_path / "started").exists():
            time.sleep(0.01)
        bench.send_signal(signal.SIGINT)
        assert bench.wait(30) == 130
    pid, puzzles = (tmp_path / "started").read_text().split(maxsplit=1)
    assert not Path(puzzles).parent.exists()
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid), 0)


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["--peer", "nameless"], "NAME=COMMAND"),
        (["--peer", "a=cat", "--peer", "a=cat"], "two solvers are named a"),
        (["--peer", "a=cat", "--timing", "call"], "as a process"),
        (["--simd", "mmx"], "mmx"),
        (["--solver", "magic"], "magic"),
        (["-o", "missing/report.md"], "missing/report.md"),
    ],
)
def test_usage_errors(ninefold, arguments, cause):
    assert cause in ninefold("bench", PUZZLE, *arguments, status=2).err


@pytest.mark.parametrize("timing, passes", [("call", 500), ("process", 3)])
def test_a_textbook_solver_does_not_shorten_the_others_runs(ninefold, timing, passes):
    options = ["--solver", "fewest", "--repeats", 1, "--timing", timing, "--format", "json"]
    [file] = json.loads(ninefold("bench", *options, stdin=f"{PUZZLE}\n" * 300).out)["files"]
    kernel, fewest = file["solvers"]
    assert (file["puzzles"], kernel["passes"], fewest["passes"]) == (100, passes, 1)
    for row in kernel, fewest:
        solved = row["puzzles_per_second"] * max(row["runs"][0]["cpu_seconds"], 1e-6)
        assert solved == pytest.approx(100 * row["passes"])
    ratio = fewest["puzzles_per_second"] / kernel["puzzles_per_second"]
    assert fewest["ratio"] == pytest.approx(ratio)


def test_a_solver_has_one_colour_in_both_charts(ninefold):
    page = ninefold("bench", *QUICK, "--solver", "backtrack,fewest", "--format", "html").out
    colours = re.findall(r'class="(s\d)"><title>fewest', page)
    assert len(colours) == 4 and len(set(colours)) == 1
