"""Fixtures that run the real program, which $NINEFOLD names."""

import csv
import io
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Result:
    status: int
    data: bytes
    err: str

    @property
    def out(self):
        return self.data.decode()

    @property
    def rows(self):
        """The output, read as TSV with a header."""
        return list(csv.DictReader(io.StringIO(self.out, newline=""), delimiter="\t"))

    def column(self, name):
        return [row[name] for row in self.rows]


@pytest.fixture(scope="session")
def program():
    return str(Path(os.environ.get("NINEFOLD", ROOT / "build" / "ninefold")).resolve())


@pytest.fixture
def ninefold(program, tmp_path):
    """Runs the program in tmp_path and checks its exit status, unless `status` is None."""

    def run(*arguments, stdin="", status=0):
        done = subprocess.run(
            [program, *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=tmp_path,
            timeout=120,
        )
        result = Result(done.returncode, done.stdout, done.stderr.decode(errors="replace"))
        assert status in (None, result.status), result.err
        return result

    return run


@pytest.fixture(scope="session")
def data():
    """The folder tests/data."""
    return ROOT / "tests" / "data"


@pytest.fixture(scope="session")
def corpora():
    """The folder of public corpora. Skips the test when there is none."""
    if not os.environ.get("NINEFOLD_CORPORA"):
        pytest.skip("NINEFOLD_CORPORA is not set")
    return Path(os.environ["NINEFOLD_CORPORA"]).resolve()
