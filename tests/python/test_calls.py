"""Each function against the program, and the behaviour of calls."""

import doctest
import json
import math
import os
import signal
import subprocess
import sys
import threading

import ninefold
import numpy as np
import pytest


def as_written(value):
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    return str(value).lower().removesuffix(".0")


def assert_same(table, written, leaving_out=()):
    for name in table.keys() - set(leaving_out):
        assert list(map(as_written, table[name].tolist())) == list(map(as_written, written[name]))


@pytest.fixture(scope="module")
def mixed(puzzles):
    """Some of each status, none slow to rate."""
    made = ninefold.generate(60, seed=5)
    statuses = ninefold.solve(puzzles).status
    others = np.array(puzzles)[statuses != "unique"][::10].tolist()
    return [*made["puzzle"], *others, made["solution"][0]]


@pytest.mark.parametrize("threads", [None, 1, 3])
def test_solve(program, puzzles, oracle, threads):
    table = ninefold.solve(puzzles, threads=threads)
    assert table.status.tolist() == [row["status"] for row in oracle]
    assert_same(table, program("solve", lines=puzzles))
    assert_same(ninefold.solve(puzzles, first=True), program("solve", "--first", lines=puzzles))


@pytest.mark.parametrize("limit", [1, 2, 50])
def test_count(program, puzzles, limit):
    assert_same(
        ninefold.count(puzzles, limit=limit), program("count", "--limit", limit, lines=puzzles)
    )


def test_verify(program, mixed):
    answers = [solution or "no idea" for solution in ninefold.solve(mixed).solution]
    answers[0], answers[1], answers[2], answers[3] = answers[4], mixed[1], answers[2][1:], ""
    lines = ["puzzle\tanswer", *map("\t".join, zip(mixed, answers, strict=True))]
    table = ninefold.verify(mixed, answers)
    assert table.correct[:5].tolist() == [False, False, False, False, True]
    assert_same(table, program("verify", "--answer", "answer", lines=lines))


def test_rate(program, mixed):
    assert_same(ninefold.rate(mixed), program("rate", lines=mixed))
    table = ninefold.rate(mixed, max_er=4.2, techniques=True, te_depth=True, backdoor=True)
    assert {"too_hard", "unique", "multiple", "unsolvable"} == set(table.status)
    assert_same(table, program("rate", "--max-er", 4.2, "--fields", ",".join(table), lines=mixed))


def test_explain(scripts, mixed):
    def explained(*options):
        command = [scripts / "ninefold", "explain", *options]
        return subprocess.check_output(command, input="\n".join(mixed), text=True)

    table = ninefold.explain(mixed)
    paths = [json.loads(line) for line in explained("--format", "jsonl").splitlines()]
    assert table.steps.tolist() == [path["steps"] for path in paths]
    assert "".join(table.text).split() == explained().split()
    np.testing.assert_array_equal(table.er, ninefold.rate(mixed).er)


@pytest.mark.parametrize(
    ("options", "typed"),
    [
        ({}, ""),
        ({"level": "hard", "symmetry": "rotate180"}, "--level hard --symmetry rotate180"),
        ({"er": (None, 2.3), "clues": 30}, "--er ..2.3 --clues 30"),
        ({"require": ["pointing"], "forbid": "x_wing"}, "--require pointing --forbid x_wing"),
        ({"solution": [*range(1, 10)] + [0] * 72}, "--solution 123456789" + "." * 72),
        ({"pattern": np.arange(81) % 2 == 0}, "--pattern " + "x." * 40 + "x"),
    ],
)
def test_generate(program, options, typed):
    table = ninefold.generate(40, seed=9, **options)
    assert table.puzzle.shape == (40, 81)
    assert_same(table, program("generate", "-n", 40, "--seed", 9, *typed.split()))


def test_generate_reports_its_seed_and_shortfalls():
    table = ninefold.generate(3, rated=False)
    assert list(table) == ["puzzle", "solution", "clues"]
    assert (ninefold.generate(3, seed=table.seed).puzzle == table.puzzle).all()
    assert ninefold.generate(3).seed != table.seed
    with pytest.warns(RuntimeWarning, match="0 of 2"):
        assert ninefold.generate(2, er="11.9..", timeout=0.05).er.shape == (0,)
    with pytest.raises(ValueError, match="diabolical"):
        ninefold.generate(level="fiendish")


@pytest.mark.parametrize("threads", [1, 2])
def test_a_timeout_keeps_the_start_of_the_set(threads):
    with pytest.warns(RuntimeWarning):
        cut = ninefold.generate(10**6, level="hard", seed=6, timeout=0.2, threads=threads)
    assert (cut.puzzle == ninefold.generate(len(cut.puzzle), level="hard", seed=6).puzzle).all()


def test_minimize(program, mixed):
    table = ninefold.minimize(mixed, seed=4, symmetry="rotate180")
    written = program("minimize", "--seed", 4, "--symmetry", "rotate180", lines=mixed)
    assert_same(table, written, leaving_out=["status"])
    checked = ninefold.minimize(mixed, check=True).minimal.tolist()
    assert checked == [x == "true" for x in program("minimize", "--check", lines=mixed)["minimal"]]


def test_canon(program, puzzles):
    assert_same(ninefold.canon(puzzles), program("canon", lines=puzzles))


def test_augment(program):
    made = ninefold.generate(30, seed=1)
    lines = [
        "puzzle\tsolution",
        *map("\t".join, zip(made["puzzle"], made["solution"], strict=True)),
    ]
    table = ninefold.augment(made, 3, solutions=made.solution, seed=2)
    assert_same(table, program("augment", "-n", 3, "--seed", 2, lines=lines))


@pytest.mark.parametrize(
    "call",
    [
        lambda p: ninefold.solve(p, threads=0),
        lambda p: ninefold.count(p, limit=0),
        lambda p: ninefold.rate(p, max_er=-1),
        lambda p: ninefold.minimize(p, seed=-1),
        lambda p: ninefold.augment(p, 0),
        lambda p: ninefold.verify(p, p[1:]),
        lambda p: ninefold.generate(-1),
        lambda p: ninefold.generate(timeout=0),
    ],
)
def test_a_bad_option_is_a_value_error(call, puzzles):
    with pytest.raises(ValueError):
        call(puzzles[:3])


@pytest.mark.parametrize(
    "endless",
    [
        lambda: ninefold.count("." * 81, limit=10**18),
        lambda: ninefold.count(["." * 81] * 8, limit=10**18),
        lambda: ninefold.generate(100, er="11.9..", timeout=1e6),
    ],
)
def test_ctrl_c_stops_a_call_that_has_released_the_gil(endless):
    # A shell starts background jobs with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread can send the signal only if it gets the GIL.
    threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        endless()


def test_python_can_exit_while_a_daemon_thread_is_in_a_call():
    script = """if True:
        import ninefold, threading, time
        endless = lambda: ninefold.count(["." * 81] * 3, limit=10**18)
        threading.Thread(target=endless, daemon=True).start()
        time.sleep(0.2)"""
    assert subprocess.run([sys.executable, "-c", script], timeout=40).returncode == 0


def test_the_manuals_examples(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for results in (
        doctest.testfile(str(root / "docs" / "python.md"), module_relative=False),
        doctest.testmod(ninefold),
    ):
        assert results.attempted > 0
        assert results.failed == 0


def test_the_program_is_of_the_same_version(scripts):
    version = subprocess.check_output([scripts / "ninefold", "--version"], text=True)
    assert version.split()[1] == ninefold.__version__
