"""A job's shards on shared storage: running one, and knowing which are finished.

The folder OUTPUT.shards holds job.json, and for each finished shard K its rows in ID-K.rows and its
record in ID-K.json. Each is written under another name and then renamed, the record last. So a
shard may be run twice, even at the same time, and may be cut off at any point.
"""

import contextlib
import ctypes
import functools
import hashlib
import importlib.metadata
import json
import os
import signal
import subprocess
import uuid
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from . import _core

_PR_SET_PDEATHSIG = 1


class JobError(Exception):
    """The job cannot go on. The message is for the user."""


@functools.cache
def program() -> str:
    """The program that was installed with this package, whatever is on the path."""
    files = importlib.metadata.files("ninefold") or []
    found = [file for file in files if file.parts[-2:] == ("bin", "ninefold")]
    if not found or not os.path.exists(str(found[0].locate())):
        raise JobError("the ninefold program is missing; install the package again with pip")
    return str(found[0].locate())


def _write_whole(path: Path, content: dict[str, Any]) -> None:
    attempt = path.with_name(f"{uuid.uuid4().hex}.partial")
    attempt.write_text(json.dumps(content, indent=2))
    attempt.replace(path)


@dataclass(frozen=True)
class Job:
    """Everything that the shards' bytes depend on."""

    version: str
    directory: str  # that relative paths start from
    arguments: list[str]  # the command first
    inputs: dict[str, list[int]]  # the size and time of each file among the arguments
    seed: int | None
    shards: int


def stamp_files(arguments: list[str]) -> dict[str, list[int]]:
    stats = {name: os.stat(name) for name in arguments if os.path.isfile(name)}
    return {name: [stat.st_size, stat.st_mtime_ns] for name, stat in stats.items()}


@dataclass(frozen=True)
class Store:
    """One job's folder. It is sent to the workers."""

    folder: Path
    job: Job

    @staticmethod
    def find(folder: Path) -> "Store | None":
        try:
            return Store(folder, Job(**json.loads((folder / "job.json").read_text())))
        except FileNotFoundError:
            return None
        except (ValueError, TypeError):
            raise JobError(f"{folder} is damaged; remove it to start again") from None

    def create(self) -> None:
        self.folder.mkdir(exist_ok=True)
        _write_whole(self.folder / "job.json", asdict(self.job))

    def remove(self) -> None:
        """Removes only what a job writes, since the folder may have been there before."""
        for pattern in (
            "????????????-*.rows",
            "????????????-*.json",
            "?" * 32 + ".partial",
            "job.json",
        ):
            for path in self.folder.glob(pattern):
                path.unlink(missing_ok=True)
        with contextlib.suppress(OSError):
            self.folder.rmdir()

    @functools.cached_property
    def _id(self) -> str:
        """Keeps out a late shard of an abandoned job."""
        return hashlib.sha256(json.dumps(asdict(self.job)).encode()).hexdigest()[:12]

    def rows(self, shard: int) -> Path:
        return self.folder / f"{self._id}-{shard}.rows"

    def record(self, shard: int) -> dict[str, Any] | None:
        """The shard's status, messages and summary, or None unless it is finished and whole."""
        try:
            record: dict[str, Any] = json.loads(self.rows(shard).with_suffix(".json").read_text())
            return record if record["bytes"] == self.rows(shard).stat().st_size else None
        except (FileNotFoundError, ValueError):
            return None

    def missing(self) -> list[int]:
        # Listing the folder also makes NFS show what other machines have just added.
        names = set(os.listdir(self.folder))
        shards = range(1, self.job.shards + 1)
        return [k for k in shards if self.rows(k).name not in names or self.record(k) is None]

    def run(self, shard: int, threads: int) -> dict[str, Any]:
        """Runs one shard on this machine, unless it is finished, and returns its record."""
        if self.job.version != _core.version:
            raise JobError(f"a worker has ninefold {_core.version}, not {self.job.version}")
        if not (self.folder / "job.json").exists():
            raise JobError(f"a worker cannot see {self.folder}, which must be on shared storage")
        if record := self.record(shard):
            return record
        rows, summary = (self.folder / f"{uuid.uuid4().hex}.partial" for _ in range(2))
        try:
            with rows.open("wb") as output:
                command = self._command(shard, threads, summary)
                status, messages = _execute(command, self.job.directory, output.fileno())
                os.fsync(output.fileno())
            if status not in (0, 1):
                cause = messages.strip().removeprefix("ninefold: ")
                raise JobError(cause or f"shard {shard} ended with status {status}")
            record = {
                "status": status,
                "messages": messages.splitlines(),
                "summary": json.loads(summary.read_text()),
                "bytes": rows.stat().st_size,
            }
            rows.replace(self.rows(shard))
            _write_whole(self.rows(shard).with_suffix(".json"), record)
            return record
        finally:
            rows.unlink(missing_ok=True)
            summary.unlink(missing_ok=True)

    def _command(self, shard: int, threads: int, summary: Path) -> list[str]:
        command, *arguments = self.job.arguments
        own = ["--shard", f"{shard}/{self.job.shards}", "--threads", str(threads)]
        own += ["--quiet", "--summary", str(summary)]
        if shard > 1 and "--no-header" not in arguments:
            own.append("--no-header")
        if self.job.seed is not None:
            own += ["--seed", str(self.job.seed)]
        return [program(), command, *own, *arguments]


def _execute(command: list[str], directory: str, output: int) -> tuple[int, str]:
    """Returns the exit status and the messages. The program never outlives its worker."""
    from distributed import Status, get_worker

    with subprocess.Popen(
        command,
        cwd=directory,
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=subprocess.PIPE,
        errors="replace",
        preexec_fn=functools.partial(ctypes.CDLL(None).prctl, _PR_SET_PDEATHSIG, signal.SIGKILL),
    ) as process:
        while True:
            try:
                messages = process.communicate(timeout=0.2)[1]
                return process.returncode, messages
            except subprocess.TimeoutExpired:
                if get_worker().status in (Status.closing, Status.closed):
                    process.kill()
