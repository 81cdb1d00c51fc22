"""What every command inherits: safe output, pipes, interruption, --resume and --shard."""

import collections
import json
import os
import pty
import resource
import signal
import subprocess
import time

import pytest
from puzzles import EMPTY, A, B

ENDLESS = ["count", "--limit", str(10**18)]


@pytest.fixture
def start(program, tmp_path):
    """Starts the program, and ends it after the test."""
    started = []

    def run(*arguments, **options):
        started.append(subprocess.Popen([program, *map(str, arguments)], cwd=tmp_path, **options))
        return started[-1]

    yield run
    for process in started:
        process.kill()
        process.wait()


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def saved_records(folder):
    record = folder / "out.partial.json"
    return json.loads(record.read_text())["records"] if record.exists() else -1


def test_a_missing_input_or_full_disk_leaves_the_output_alone(ninefold, start, tmp_path):
    (tmp_path / "out").write_text("old")
    (tmp_path / "in").write_text(f"{A}\n" * 1000)
    assert (
        "gone: cannot open: No such file"
        in ninefold("solve", "in", "gone", "-o", "out", status=2).err
    )
    assert "No space left" in ninefold("solve", "in", "-o", "/dev/full", status=2).err

    def limit_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))

    process = start("solve", "in", "-o", "out", preexec_fn=limit_size, stderr=subprocess.PIPE)
    assert b"File too large" in process.communicate()[1]
    assert process.returncode == 2
    assert (tmp_path / "out").read_text() == "old"


def test_writing_over_the_input_is_safe_or_refused(ninefold, start, tmp_path):
    path = tmp_path / "in.partial"
    path.write_text(f"{A}\n")
    ninefold("solve", path, "-o", "in", status=2)
    ninefold("solve", path, "--summary", path, status=2)
    with path.open("a") as file:
        assert start("solve", path, stdout=file).wait() == 2
    assert path.read_text() == f"{A}\n"
    expected = ninefold("solve", path).out
    ninefold("solve", path, "-o", path)
    assert path.read_text() == expected


def test_output_to_a_link_pipe_or_device(ninefold, start, tmp_path):
    expected = ninefold("solve", A).out
    target = tmp_path / "target"
    target.touch(0o600)
    (tmp_path / "link").symlink_to("target")
    ninefold("solve", A, "-o", "link")
    assert (tmp_path / "link").is_symlink()
    assert (target.read_text(), target.stat().st_mode & 0o777) == (expected, 0o600)
    os.mkfifo(tmp_path / "fifo")
    process = start("solve", A, "-o", "fifo")
    assert (tmp_path / "fifo").read_text() == expected
    assert process.wait() == 0
    assert ninefold("solve", A, "-o", "/dev/stdout").out == expected
    assert sorted(os.listdir(tmp_path)) == ["fifo", "link", "target"]


def test_a_closed_pipe_ends_quietly(start):
    process = start(*ENDLESS, "--list", EMPTY, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    process.stdout.readline()
    process.stdout.close()
    assert (process.wait(), process.stderr.read()) == (0, b"")


@pytest.mark.parametrize("threads", [1, 2])
def test_rows_follow_a_slow_pipe(start, threads):
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    process = start("convert", "--fields", "puzzle", "--no-header", "--threads", threads, **options)
    for puzzle in (A, B, A):
        print(puzzle, file=process.stdin, flush=True)
        assert process.stdout.readline() == puzzle + "\n"
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130


def test_progress_shows_on_a_terminal_and_ctrl_c_stops_one_long_puzzle(start, tmp_path):
    (tmp_path / "in").write_text(f"{A}\n{EMPTY}\n")
    ours, theirs = pty.openpty()
    process = start(*ENDLESS, "in", "-o", "out", stderr=theirs)
    shown = b""
    while b"1 done" not in shown:
        shown += os.read(ours, 4096)
    assert b"left" in shown
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    assert b"--resume" in os.read(ours, 4096)
    assert saved_records(tmp_path) == 1
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", ["out.gz", "out.zst"])
def test_ctrl_c_leaves_whole_compressed_rows(ninefold, start, tmp_path, name):
    job = ["--seed", 1, "--fields", "puzzle"]
    process = start("augment", A, *job, "-n", 10**9, "-o", name, stderr=subprocess.PIPE)
    partial = tmp_path / f"{name}.partial"
    wait_for(lambda: partial.exists() and partial.stat().st_size > 0)
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    assert b"--resume" not in process.stderr.read()
    kept = ninefold("convert", partial).column("puzzle")
    assert kept == ninefold("augment", A, *job, "-n", len(kept)).column("puzzle")


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_resume_gives_the_same_bytes(ninefold, start, tmp_path, ending):
    """The run is held still until a checkpoint is due, so the test need not be long."""
    (tmp_path / "in").write_text(f"{A[1:]}\n" + "".join(f"{A} {n}\n" for n in range(60)))
    job = ["solve", "in", "--solver", "backtrack"]
    expected = ninefold(*job, "--summary", "whole.json", status=1).data
    process = start(*job, "-o", "out", "--threads", 1)
    wait_for(lambda: saved_records(tmp_path) >= 0)
    process.send_signal(signal.SIGSTOP)
    time.sleep(0.3)
    process.send_signal(signal.SIGCONT)
    wait_for(lambda: saved_records(tmp_path) > 0)
    process.send_signal(ending)
    assert process.wait() in (130, -9)
    with (tmp_path / "out.partial").open("a") as file:
        file.write("half a row")
    result = ninefold(*job, "-o", "out", "--resume", "--summary", "resumed.json", status=1)
    assert "resuming after" in result.err
    assert (tmp_path / "out").read_bytes() == expected
    whole, resumed = (
        json.loads((tmp_path / f"{name}.json").read_text()) for name in ("whole", "resumed")
    )
    assert whole["counts"] == resumed["counts"]
    assert not list(tmp_path.glob("out.*"))


def test_resume_refuses_with_the_reason(ninefold, start, tmp_path):
    (tmp_path / "in").write_text(f"{A}\n{EMPTY}\n")
    process = start(*ENDLESS, "in", "-o", "out")
    partial = tmp_path / "out.partial"
    wait_for(lambda: partial.exists() and A in partial.read_text())
    assert "already being written" in ninefold("solve", A, "-o", "out", status=2).err
    process.send_signal(signal.SIGINT)
    process.wait()

    def refusal(*arguments):
        return ninefold(*arguments, "--resume", status=2).err

    assert "options have changed" in refusal("count", "in", "-o", "out")
    assert "piped" in refusal(*ENDLESS, "-o", "out")
    assert "compressed" in refusal(*ENDLESS, "in", "-o", "out.gz")
    assert "-o" in refusal(*ENDLESS, "in")
    partial.write_text("something else")
    assert "out.partial has changed" in refusal(*ENDLESS, "in", "-o", "out")
    (tmp_path / "in").write_text(f"{B}\n")
    assert "input has changed" in refusal(*ENDLESS, "in", "-o", "out")


@pytest.mark.parametrize("shards", [3, 7])
def test_shards_add_up_to_the_whole(ninefold, data, tmp_path, shards):
    files = [data / "inputs/titled-blocks.txt", data / "inputs/dots.txt.gz"]

    def run(*arguments):
        out = ninefold("solve", *files, "--no-header", "--summary", "s.json", *arguments).data
        counts = json.loads((tmp_path / "s.json").read_text())["counts"]
        return out, collections.Counter(
            {(g, name): n for g in counts for name, n in counts[g].items()}
        )

    parts = [run("--shard", f"{k}/{shards}") for k in range(1, shards + 1)]
    assert (
        b"".join(out for out, _ in parts),
        sum((n for _, n in parts), collections.Counter()),
    ) == run()
    assert max(out.count(b"\n") for out, _ in parts) == -(-6 // shards)


def test_shard_refusals(ninefold):
    assert "piped" in ninefold("solve", "--shard", "1/2", stdin=A, status=2).err
    for shard in ("0/2", "3/2", "2"):
        assert "K from 1 to N" in ninefold("solve", A, "--shard", shard, status=2).err
