"""These tests run against an installed wheel: see scripts/test-packages."""

import csv
import io
import subprocess
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def scripts():
    """Where pip put the package's programs."""
    return Path(sysconfig.get_path("scripts"))


@pytest.fixture(scope="session")
def program(scripts):
    """Runs the program on some puzzles, and returns its columns of text."""

    def run(*arguments, lines=()):
        command = [scripts / "ninefold", *map(str, arguments)]
        text = subprocess.check_output(command, input="\n".join(lines), text=True, timeout=120)
        header, *rows = csv.reader(io.StringIO(text), delimiter="\t")
        return {name: [row[i] for row in rows] for i, name in enumerate(header)}

    return run


@pytest.fixture(scope="session")
def oracle():
    """Unique, multiple and unsolvable puzzles, with their known statuses and solutions."""
    with open(ROOT / "tests" / "data" / "status.tsv") as file:
        return list(csv.DictReader(file, delimiter="\t"))


@pytest.fixture(scope="session")
def puzzles(oracle):
    return [row["puzzle"] for row in oracle]
