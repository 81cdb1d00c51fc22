"""ninefold-cluster: runs one command as shards on a Dask cluster. See docs/cluster.md."""

import argparse
import contextlib
import dataclasses
import json
import logging
import os
import secrets
import signal
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from datetime import timedelta
from pathlib import Path
from typing import Any

from . import _core
from ._shards import Job, JobError, Store, stamp_files

_SHARDS_PER_SLOT = 8
_MESSAGES_SHOWN = 10
_CONNECT_SECONDS = 5
_RETRIES = 2  # for a program that is killed while its worker lives, as when a machine is drained
_Record = dict[str, Any]


def _positive(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 100_000:
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to 100000, not {text!r}")
    return int(text)


def _parse(argv: Sequence[str]) -> tuple[argparse.Namespace, list[str]]:
    """Returns this program's options, and the arguments for the ninefold program."""
    parser = argparse.ArgumentParser(
        prog="ninefold-cluster",
        usage="%(prog)s COMMAND [FILE...] [OPTION...] -o FILE",
        description="Runs a ninefold command on a Dask cluster with shared storage, and writes "
        "the same bytes as one machine. Other options go to the command. After a failure, the "
        "same command line does only the shards that are missing.",
        epilog="example: %(prog)s rate hard.txt -o rated.tsv --scheduler tcp://head:8786",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("command", choices=["solve", "count", "rate", "canon", "generate"])
    add("-o", "--output", metavar="FILE", required=True, help="on storage that the workers share")
    where = parser.add_mutually_exclusive_group().add_argument
    where("--scheduler", metavar="ADDRESS", help="default: a cluster on this machine")
    where("--workers", type=_positive, metavar="N", help="for that one; default: a worker a core")
    add("--shards", type=_positive, metavar="N", help="default: 8 for each worker thread")
    add("--threads", type=_positive, metavar="N", default=1, help="for each shard; default: 1")
    add("--seed", type=int, metavar="N", help="for generate; default: random, and reported")
    add("--format", help="default: by the extension of -o")
    add("--summary", metavar="FILE", help="write the counts as JSON")
    add("-q", "--quiet", action="store_true", help="show no progress and no summary")
    add("--version", action="version", version=f"%(prog)s {_core.version}")
    options, rest = parser.parse_known_args(argv)
    for name in ("--shard", "--resume", "--timeout", "--trace"):
        if any(argument.partition("=")[0] == name for argument in rest):
            parser.error(f"{name} does not apply to a job that is split into shards")
    is_special = os.path.exists(options.output) and not os.path.isfile(options.output)
    if options.output in ("", "-") or is_special:
        parser.error("-o must name a file, since the shards are kept beside it")
    output_format = options.format or _core.format_of(os.fsencode(options.output))
    return options, [options.command, "--format", output_format, *rest]


def _say(options: argparse.Namespace, line: str) -> None:
    if not options.quiet:
        print(line, file=sys.stderr, flush=True)


def _check_paths(options: argparse.Namespace, job: Job) -> None:
    """Refuses now what would otherwise fail, or lose data, after hours."""
    for path in filter(None, (options.output, options.summary)):
        if os.path.isdir(path) or not os.access(os.path.dirname(path) or ".", os.W_OK):
            raise JobError(f"{path} cannot be written")
    others = map(os.path.realpath, [options.output, *job.inputs])
    if options.summary and os.path.realpath(options.summary) in others:
        raise JobError(f"{options.summary} is also an input or the output")


def _earlier_store(folder: Path, wanted: Job) -> Store | None:
    """The store of an earlier run that did some work. It must be of the same job."""
    store = Store.find(folder)
    if store is None or len(store.missing()) == store.job.shards:
        return None
    for field in dataclasses.fields(Job):
        value = getattr(wanted, field.name)
        left_open = value is None or (field.name == "shards" and value == 0)
        if not left_open and value != getattr(store.job, field.name):
            raise JobError(
                f"{folder} holds finished shards of a job with different {field.name}; "
                "run that job again, or remove the folder"
            )
    return store


@contextlib.contextmanager
def _connect(options: argparse.Namespace) -> Iterator[Any]:
    try:
        import dask.config
        import distributed
        from dask.system import CPU_COUNT
    except ImportError:
        raise JobError("Dask is missing; install ninefold with its extra, [cluster]") from None
    dask_api: Any = distributed  # it is not typed throughout
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    with contextlib.ExitStack() as stack:
        address = options.scheduler
        if address is None:
            # Tasks only wait for the program, so threads will do, and then there is no port through
            # which another user could run code. Dask always opens HTTP ports; these serve nothing.
            for part in ("scheduler", "worker"):
                stack.enter_context(dask.config.set({f"distributed.{part}.http.routes": []}))
            cluster = dask_api.LocalCluster(
                n_workers=1,
                threads_per_worker=options.workers or max(1, CPU_COUNT // options.threads),
                processes=False,
                memory_limit=None,
                dashboard_address="127.0.0.1:0",
                worker_dashboard_address="127.0.0.1:0",
                scheduler_kwargs={"dashboard": False},
                silence_logs=logging.CRITICAL,
            )
            address = stack.enter_context(cluster)
        try:
            client = stack.enter_context(dask_api.Client(address, timeout=_CONNECT_SECONDS))
        except (OSError, ValueError) as error:
            raise JobError(f"cannot reach the scheduler: {error}") from None
        try:
            yield client
        except (CancelledError, dask_api.comm.CommClosedError):
            raise JobError("lost the scheduler") from None
        except distributed.KilledWorker:
            raise JobError("several workers died while running the same shard") from None
        except ImportError as error:
            raise JobError(f"a worker lacks this package: {error}") from None


def _count_slots(options: argparse.Namespace, client: Any) -> int:
    if not client.nthreads():
        _say(options, "waiting for a worker")
        client.wait_for_workers(1)
    return max(1, sum(client.nthreads().values()))


def _show_progress(options: argparse.Namespace, done: int, total: int, left: float | None) -> None:
    line = f"{done} of {total} shards ({done / total:.0%})"
    if left is not None:
        line += f", {timedelta(seconds=round(left))} left"
    if not options.quiet and sys.stderr.isatty():
        print(f"\r\033[K{line if done < total else ''}", end="", file=sys.stderr, flush=True)
    elif done * 10 // total > (done - 1) * 10 // total and left is not None:
        _say(options, line)  # a log gets ten lines at most


def _run_missing(options: argparse.Namespace, client: Any, store: Store) -> None:
    import distributed

    dask_api: Any = distributed
    missing, total = store.missing(), store.job.shards
    start = time.monotonic()
    _show_progress(options, total - len(missing), total, None)
    futures = client.map(store.run, missing, threads=options.threads, pure=False, retries=_RETRIES)
    for finished, future in enumerate(dask_api.as_completed(futures), 1):
        future.result()
        waiting = len(missing) - finished
        pace = (time.monotonic() - start) / finished
        _show_progress(options, total - waiting, total, waiting * pace)


def _add_up(records: list[_Record], part: str) -> dict[str, Counter[str]]:
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for record in records:
        for group, counts in record["summary"][part].items():
            totals[group].update(counts)
    return totals


def _merge(options: argparse.Namespace, store: Store, seconds: float) -> int:
    """Writes the output and the summary, and returns the exit status."""
    job, shards = store.job, range(1, store.job.shards + 1)
    if stamp_files(list(job.inputs)) != job.inputs:
        raise JobError("an input changed while the job ran")
    records = [] if store.missing() else list(filter(None, map(store.record, shards)))
    if len(records) < job.shards:
        raise JobError(f"not every finished shard can be seen in {store.folder}")
    _core.join([os.fsencode(store.rows(shard)) for shard in shards], os.fsencode(options.output))

    counts = _add_up(records, "counts")
    if options.summary:
        summary = {"ninefold": job.version, "command": options.command, "seconds": seconds}
        summary |= {"shards": job.shards, "counts": counts}
        summary |= {"histograms": _add_up(records, "histograms")}
        summary |= {} if job.seed is None else {"seed": job.seed}
        Path(options.summary).write_text(json.dumps(summary, indent=2, sort_keys=True) + "\n")
    store.remove()

    _say(options, f"{job.shards} shards in {seconds:.1f} s")
    for group, tally in counts.items():
        _say(options, f"{group}: " + ", ".join(f"{k} {n:,}" for k, n in tally.items() if n))
    _report_shortfalls(records, counts["records"]["malformed"])
    return max(int(record["status"]) for record in records)


def _report_shortfalls(records: list[_Record], malformed: int) -> None:
    lines = [line for record in records for line in record["messages"]]
    lines = [line for line in lines if not line.endswith(("malformed record", "malformed records"))]
    del lines[_MESSAGES_SHOWN:]
    if malformed:
        lines.append(f"ninefold: {malformed:,} malformed record{'s' * (malformed > 1)}")
    for line in lines:
        print(line, file=sys.stderr)


def _run(options: argparse.Namespace, arguments: list[str], folder: Path) -> int:
    start = time.monotonic()
    inputs = stamp_files(arguments[3:])
    job = Job(_core.version, os.getcwd(), arguments, inputs, options.seed, options.shards or 0)
    _check_paths(options, job)
    store = _earlier_store(folder, job)
    if store is not None:
        finished = store.job.shards - len(store.missing())
        _say(options, f"resuming: {finished} of {store.job.shards} shards are finished")
    elif options.command == "generate" and job.seed is None:
        job = dataclasses.replace(job, seed=secrets.randbits(48))
        _say(options, f"seed: {job.seed}")
    if store is None or store.missing():
        with _connect(options) as client:
            slots = _count_slots(options, client)
            if store is None:
                shards = job.shards or _SHARDS_PER_SLOT * slots
                store = Store(folder, dataclasses.replace(job, shards=shards))
                store.create()
            _run_missing(options, client, store)
    return _merge(options, store, time.monotonic() - start)


def _tidy(folder: Path) -> str:
    """After a failure, keeps the folder only if it holds work, and returns words for that."""
    with contextlib.suppress(JobError, OSError):
        if store := Store.find(folder):
            if len(store.missing()) < store.job.shards:
                return f"; finished shards are kept in {folder}"
            store.remove()
    return ""


def main(argv: Sequence[str] | None = None) -> int:
    """Returns the exit status, which means what the ninefold program's does."""
    options, arguments = _parse(sys.argv[1:] if argv is None else argv)
    folder = Path(f"{options.output}.shards").absolute()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return _run(options, arguments, folder)
    except KeyboardInterrupt:
        message, status = "interrupted", 130
    except (JobError, OSError, ValueError) as error:
        message, status = str(error), 2
    fresh_line = "\r\033[K" if sys.stderr.isatty() else ""
    print(f"{fresh_line}ninefold-cluster: {message}{_tidy(folder)}", file=sys.stderr)
    return status


if __name__ == "__main__":
    sys.exit(main())
