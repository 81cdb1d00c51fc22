import json
import re

CHAINS = ".4.2.......5.....9.6.375....71..6..5.9.....4.4..5..69....638.7.3.....4.......4.5."


def paths(result):
    return [json.loads(line) for line in result.out.splitlines()]


def cell_number(name):
    return 9 * int(name[1]) + int(name[3]) - 10


def test_text_has_every_step_and_its_chains(ninefold):
    text = ninefold("explain", CHAINS).out
    (path,) = paths(ninefold("explain", CHAINS, "--format", "jsonl"))
    assert text.startswith(f"Puzzle {CHAINS}\nRated 7.3 (diabolical)")
    ratings = re.findall(r"^ *\d+\. .*? \((\d+\.\d)\)\. ", text, re.MULTILINE)
    assert list(map(float, ratings)) == [step["rating"] for step in path["steps"]]
    assert all(step["reason"] in text and step["effect"] in text for step in path["steps"])
    statements = sum(len(chain) for step in path["steps"] for chain in step["chains"])
    assert len(re.findall(r"^ +\(\d+\) ", text, re.MULTILINE)) == statements > 0


def test_an_app_can_replay_the_path(ninefold):
    (path,) = paths(ninefold("explain", CHAINS, "--format", "jsonl", "--grids"))
    grid = list(CHAINS)
    gone = set()
    for step in path["steps"]:
        assert step["grid"] == "".join(grid)
        assert not any(digit in step["candidates"][cell] for cell, digit in gone)
        gone |= {(cell_number(mark["cell"]), str(mark["digit"])) for mark in step["eliminations"]}
        if step["placement"]:
            grid[cell_number(step["placement"]["cell"])] = str(step["placement"]["digit"])
    assert ["".join(grid)] == ninefold("solve", CHAINS).column("solution")


def test_grids_show_candidates(ninefold):
    rows = [line for line in ninefold("explain", CHAINS, "--grids").out.splitlines() if "|" in line]
    assert rows[0].replace("|", " ").split()[:4] == ["1789", "[4]", "3789", "[2]"]
    assert len(rows) == 9 * len(paths(ninefold("explain", CHAINS, "--format", "jsonl"))[0]["steps"])


def test_agrees_with_rate(ninefold, data, tmp_path):
    ninefold("explain", data / "paths.tsv", "-o", "paths.jsonl")
    explained = [json.loads(line) for line in (tmp_path / "paths.jsonl").read_text().splitlines()]
    fields = ["puzzle", "status", "er", "ep", "ed", "level", "hardest"]
    rated = ninefold("rate", data / "paths.tsv", "--fields", ",".join(fields), "--format", "jsonl")
    assert [{name: path[name] for name in fields} for path in explained] == paths(rated)


def test_every_record_keeps_its_line(ninefold):
    lines = "\n".join(["." * 81, CHAINS[:70], "11" + "." * 79, CHAINS])
    found = paths(ninefold("explain", "--format", "jsonl", stdin=lines, status=1))
    assert [path["status"] for path in found] == ["multiple", "malformed", "unsolvable", "unique"]
    assert all(path["er"] is None and not path["steps"] for path in found[:3])
    assert "more than one solution" in ninefold("explain", "." * 81).out


def test_max_er_keeps_the_steps_before_the_limit(ninefold):
    (full,) = paths(ninefold("explain", CHAINS, "--format", "jsonl"))
    (short,) = paths(ninefold("explain", CHAINS, "--format", "jsonl", "--max-er", "5"))
    first_hard = next(at for at, step in enumerate(full["steps"]) if step["rating"] > 5)
    assert (short["status"], short["er"]) == ("too_hard", None)
    assert short["steps"] == full["steps"][:first_hard]


def test_tables_are_refused(ninefold):
    assert "jsonl" in ninefold("explain", CHAINS, "--format", "csv", status=2).err
    assert "jsonl" in ninefold("explain", CHAINS, "-o", "path.csv", status=2).err


def test_columns_pass_through(ninefold):
    table = f"id,puzzle,steps\n7,{CHAINS},few\n8,{CHAINS[:70]},\x1b[2J\n"
    good, bad = paths(ninefold("explain", "--format", "jsonl", stdin=table, status=1))
    assert (good["id"], good["input_steps"], good["steps"][0]["rating"]) == ("7", "few", good["ed"])
    assert (bad["id"], bad["status"], bad["steps"]) == ("8", "malformed", None)
    text = ninefold("explain", stdin=table, status=1).out
    assert text.startswith(f"Puzzle {CHAINS}\n  id: 7\n  steps: few\nRated 7.3")
    assert f"Puzzle {CHAINS[:70]}\n  id: 8\n  steps: ?[2J\nIt cannot be read" in text


def test_fields_pick_the_keys(ninefold):
    (path,) = paths(ninefold("explain", CHAINS, "--format", "jsonl", "--fields", "steps,er"))
    assert list(path) == ["steps", "er"] and path["steps"]
    assert "jsonl" in ninefold("explain", CHAINS, "--fields", "er", status=2).err
