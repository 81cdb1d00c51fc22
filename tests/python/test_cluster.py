"""ninefold-cluster against plain runs, on its own cluster and on real processes on loopback."""

import ipaddress
import json
import os
import signal
import subprocess
import sys
import time

import ninefold
import psutil
import pytest
from ninefold import cluster


def wait_until(condition):
    deadline = time.monotonic() + 40
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return value


def listening(pid):
    sockets = psutil.Process(pid).net_connections()
    return [socket.laddr.ip for socket in sockets if socket.status == psutil.CONN_LISTEN]


def assert_loopback_only(*processes):
    addresses = [address for process in processes for address in listening(process.pid)]
    assert addresses
    assert all(ipaddress.ip_address(address).is_loopback for address in addresses)


class Site:
    """A folder of shared storage, and the processes that a test starts."""

    def __init__(self, folder, scripts):
        self.folder, self.scripts, self.processes = folder, scripts, []

    def start(self, *command, **options):
        self.processes.append(subprocess.Popen(command, **{"cwd": self.folder, **options}))
        return self.processes[-1]

    def start_dask(self, *arguments):
        """Elsewhere than the job, as on a real cluster."""
        home = self.folder / "dask"
        home.mkdir(exist_ok=True)
        environment = {**os.environ, "DASK_TEMPORARY_DIRECTORY": str(home)}
        loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", "dask", *arguments, *loopback]
        return self.start(*command, cwd=home, env=environment, stderr=subprocess.DEVNULL)

    def start_cluster(self, workers):
        """Returns the address, the scheduler and the workers."""
        card = self.folder / f"scheduler-{len(self.processes)}.json"
        scheduler = self.start_dask("scheduler", "--port", "0", "--scheduler-file", card)
        wait_until(lambda: card.exists() and card.read_text().endswith("}"))
        address = json.loads(card.read_text())["address"]
        worker = ["worker", address, "--nthreads", "1", "--no-nanny"]
        return address, scheduler, [self.start_dask(*worker) for _ in range(workers)]

    def start_job(self, *arguments):
        program = self.scripts / "ninefold-cluster"
        return self.start(program, *arguments, stderr=subprocess.PIPE, text=True)

    def plain(self, *arguments):
        command = [self.scripts / "ninefold", *arguments, "--quiet"]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True)

    def finished(self):
        """The records of the finished shards."""
        return list(self.folder.glob("*.shards/*-*.json"))

    def assert_same(self, output):
        ours, theirs = (json.loads((self.folder / n).read_text()) for n in ("a.json", "b.json"))
        for part in ("counts", "histograms"):
            assert without_zeros(ours[part]) == without_zeros(theirs[part])
        assert (self.folder / output).read_bytes() == (self.folder / f"plain-{output}").read_bytes()
        assert not list(self.folder.glob("*.shards"))

    def close(self):
        for process in self.processes:
            process.kill()
            process.communicate()


def without_zeros(groups):
    return {(group, name): n for group in groups for name, n in groups[group].items() if n}


@pytest.fixture
def site(tmp_path, scripts, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = ninefold.generate(50, seed=1)["puzzle"]
    lines = ["A title", *(f"{puzzle} no. {i}" for i, puzzle in enumerate(made))]
    lines[20], lines[45] = lines[20][1:], "55" + "." * 79
    (tmp_path / "in $(x); y.txt").write_text("\n".join(lines))
    site = Site(tmp_path, scripts)
    handler = signal.getsignal(signal.SIGTERM)
    yield site
    signal.signal(signal.SIGTERM, handler)
    site.close()


@pytest.fixture(scope="module")
def address(tmp_path_factory, scripts):
    site = Site(tmp_path_factory.mktemp("cluster"), scripts)
    try:
        yield site.start_cluster(2)[0]
    finally:
        site.close()


INPUT = "in $(x); y.txt"


@pytest.mark.parametrize(
    ("arguments", "output", "shards"),
    [
        (["solve", INPUT], "out.tsv", 3),
        (["solve", INPUT, INPUT, "--format", "grid"], "out.txt", 3),
        (["count", INPUT, "--limit", "5", "--list"], "out.csv.gz", 4),
        (["rate", INPUT, "--fields", "er,note"], "out.jsonl.zst", 5),
        (["canon", "--no-header", INPUT], "out.csv", None),
        (["generate", "-n", "30", "--level", "hard", "--seed", "2"], "out.tsv", 4),
        (["generate", "-n", "2", "--seed", "2"], "out.tsv", 7),
    ],
)
def test_gives_what_one_machine_gives(site, address, capsys, arguments, output, shards):
    plain = site.plain(*arguments, "-o", f"plain-{output}", "--summary", "b.json")
    own = ["--scheduler", address, "--summary", "a.json", "--quiet"]
    own += ["--shards", str(shards)] if shards else []
    assert cluster.main([*arguments, "-o", output, *own]) == plain.returncode
    assert capsys.readouterr().err == plain.stderr
    site.assert_same(output)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "missing.txt"], "missing.txt"),
        (["solve"], "piped"),
        (["solve", INPUT, "--nonsense"], "--nonsense"),
        (["solve", INPUT, "--summary", INPUT], "also an input"),
        (
            [
                "generate",
                "-n",
                "9",
                "--solution",
                ninefold.generate(seed=1)["solution"][0],
                "--clues",
                "80",
            ],
            "--shard",
        ),
    ],
)
def test_a_refusal_leaves_nothing_changed(site, address, capsys, arguments, cause):
    (site.folder / "out.tsv").write_text("precious")
    assert cluster.main([*arguments, "-o", "out.tsv", "--scheduler", address, "--shards", "2"]) == 2
    assert cause in capsys.readouterr().err
    assert (site.folder / "out.tsv").read_text() == "precious"
    assert not site.finished()


@pytest.mark.parametrize(
    "extra", [["-o", "-"], ["-o", "."], ["--shard=1/2"], ["--resume"], ["--shards", "0"]]
)
def test_options_that_make_no_sense_for_shards_are_refused(site, extra):
    with pytest.raises(SystemExit, match="2"):
        cluster.main(["solve", INPUT, "-o", "out.tsv", *extra])


@pytest.fixture
def long_job(site):
    """Arguments for a job of many shards that each take a moment."""
    sparse = ninefold.generate(48, seed=3, clues=(24, 25)).puzzle
    sparse[:, :30] = 0
    (site.folder / "sparse.txt").write_text("\n".join(ninefold.read(sparse)["puzzle"]))
    return ["count", "sparse.txt", "--list", "--limit", "60000", "--fields", "capped"]


def test_survives_losing_a_worker_and_then_the_scheduler(site, long_job):
    site.plain(*long_job, "-o", "plain-out.tsv", "--summary", "b.json")
    arguments = [*long_job, "-o", "out.tsv", "--summary", "a.json"]
    address, scheduler, workers = site.start_cluster(2)
    job = site.start_job(*arguments, "--shards", "48", "--scheduler", address)

    victim = psutil.Process(workers[0].pid)
    wait_until(lambda: site.finished() and victim.children())
    assert_loopback_only(scheduler, *workers)
    workers[0].kill()
    before = len(site.finished())
    wait_until(lambda: len(site.finished()) >= before + 3)
    scheduler.kill()
    assert "lost the scheduler; finished shards are kept" in job.communicate(timeout=40)[1]
    assert job.returncode == 2
    workers[1].kill()
    workers[1].wait()
    assert not (site.folder / "out.tsv").exists()

    # Another job must not take these shards for its own.
    other = site.start_job(*arguments, "--no-header")
    assert "different arguments" in other.communicate(timeout=40)[1]

    # A mark in each finished shard's record shows in the end whether it was used or made again.
    finished = site.finished()
    assert 3 < len(finished) < 48
    for path in finished:
        record = json.loads(path.read_text())
        record["summary"]["counts"]["marks"] = {"kept": 1}
        path.write_text(json.dumps(record))
    plain = json.loads((site.folder / "b.json").read_text())
    plain["counts"]["marks"] = {"kept": len(finished)}
    (site.folder / "b.json").write_text(json.dumps(plain))

    again = site.start_job(*arguments, "--scheduler", site.start_cluster(1)[0])
    assert f"resuming: {len(finished)} of 48" in again.communicate(timeout=40)[1]
    assert again.returncode == 0
    site.assert_same("out.tsv")


def test_its_own_cluster_stays_on_loopback_and_stops_when_told(site):
    (site.folder / "endless.txt").write_text("55" + "." * 79 + "\n" + "." * 81)
    arguments = ["count", "endless.txt", "--limit", str(10**18), "-o", "out.tsv", "--shards", "2"]
    job = site.start_job(*arguments, "--workers", "2")
    wait_until(site.finished)
    programs = wait_until(psutil.Process(job.pid).children)
    assert_loopback_only(job)
    job.terminate()
    assert "interrupted; finished shards are kept" in job.communicate(timeout=40)[1]
    assert job.returncode == 130
    wait_until(lambda: not any(map(is_working, programs)))

    os.utime(site.folder / "endless.txt", (0, 0))
    assert "different inputs" in site.start_job(*arguments).communicate(timeout=40)[1]


def is_working(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_its_own_cluster_chooses_one_seed_and_shows_progress(site):
    job = site.start_job(
        "generate", "-n", "40", "--shards", "4", "-o", "out.tsv", "--summary", "a.json"
    )
    messages = job.communicate(timeout=40)[1]
    assert job.returncode == 0
    assert "shards (50%)" in messages
    assert "Warning" not in messages
    seed = messages.partition("seed: ")[2].split()[0]
    site.plain("generate", "-n", "40", "--seed", seed, "-o", "plain-out.tsv", "--summary", "b.json")
    site.assert_same("out.tsv")
