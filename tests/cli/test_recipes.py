"""Runs the commands in docs/recipes.md."""

import os
import re
import subprocess
from pathlib import Path

import pytest

RECIPES = Path(__file__).resolve().parents[2] / "docs" / "recipes.md"
SCRIPTS = dict(re.findall(r"^## (.*?)\n.*?^```sh\n(.*?)^```", RECIPES.read_text(), re.M | re.S))


@pytest.fixture
def follow(program, tmp_path):
    """Runs a recipe, and returns a reader of the lines of the files that it made."""

    def run(title):
        script = 'ninefold() { "$NINEFOLD" "$@"; }\n' + SCRIPTS[title]
        subprocess.run(
            ["bash", "-euo", "pipefail", "-c", script],
            cwd=tmp_path,
            env=os.environ | {"NINEFOLD": program},
            stdin=subprocess.DEVNULL,
            check=True,
            timeout=120,
        )
        return lambda name: (tmp_path / name).read_text().splitlines()

    return run


def test_every_recipe_is_tested():
    assert len(SCRIPTS) == RECIPES.read_text().count("```sh") == 3


def test_split(follow, ninefold):
    lines = follow("A leak-free split, with augmentation")
    rows = {name: len(lines(f"{name}.tsv")) - 1 for name in ("corpus", "train", "test", "leaks")}
    assert rows == {"corpus": 600, "train": 8 * 180, "test": 20, "leaks": 0}
    assert lines("clean.tsv") == lines("test.tsv")
    checked = ninefold("verify", "--answer", "solution", "train.tsv")
    assert set(checked.column("correct")) == {"true"}


def test_scores(follow):
    scores = [line.split() for line in follow("A model's score by difficulty")("scores.txt")]
    assert {level for level, _, _ in scores} >= {"medium", "hard", "diabolical"}
    assert sum(int(right) for _, right, _ in scores) == 75
    assert sum(int(count) for _, _, count in scores) == 100


def test_search(follow, ninefold):
    lines = follow("One round of a hard-puzzle search")
    assert len(ninefold("dedupe", "known.tsv").rows) == len(lines("known.tsv")) - 1 > 5

    def ratings(name):
        return sorted(map(float, ninefold("rate", name).column("er")))

    assert ratings("next-pool.tsv") == ratings("new.tsv")[-5:]
    assert sum(ratings("next-pool.tsv")) > sum(ratings("pool.tsv"))
