import json

import pytest


@pytest.fixture
def disguises(ninefold, data):
    """disguises[i] holds three isomorphs of one puzzle."""
    puzzles = ninefold("augment", "-n", 3, "--seed", 1, data / "te_depth.tsv").column("puzzle")
    return [puzzles[first : first + 3] for first in range(0, len(puzzles), 3)]


def test_keeps_the_first_of_each_class_with_its_columns(ninefold, disguises):
    a, b = disguises[:2]
    result = ninefold("dedupe", stdin=f"id,puzzle\n1,{a[0]}\n2,{a[1]}\n3,{b[0]}\n4,{a[0]}\n")
    assert result.rows == [{"puzzle": a[0], "id": "1"}, {"puzzle": b[0], "id": "3"}]
    assert "kept: 2, duplicates: 2" in result.err


def test_column_applies_to_each_against_file_that_has_it(ninefold, disguises, tmp_path):
    a, b, c, d, e = disguises[:5]
    (tmp_path / "same.csv").write_text(f"puzzle,grid\n{d[1]},{a[1]}\n")
    (tmp_path / "other.csv").write_text(f"quiz,id\n{b[1]},1\n")
    rows = "".join(f"{e[0]},{grid[0]}\n" for grid in (a, b, c, d))
    (tmp_path / "in.csv").write_text("puzzle,grid\n" + rows)
    against = ["--against", "same.csv", "--against", "other.csv", "--against", "-"]
    piped = json.dumps({"puzzle": d[2], "grid": c[1]})
    result = ninefold("dedupe", "in.csv", "--column", "grid", *against, stdin=piped)
    assert result.column("puzzle") == [d[0]]


def test_names_what_each_dropped_record_matched(ninefold, disguises, tmp_path):
    a, b, c, d, e = disguises[:5]
    files = {
        "train1.txt": ["# a comment", e[0], a[0]],
        "train2.csv": ["puzzle", a[1], e[1], b[0]],
        "test1.txt": [b[1], c[0]],
        "test2.txt": [d[0], a[2], c[1], d[1], b[2]],
    }
    for name, lines in files.items():
        (tmp_path / name).write_text("\n".join(lines))
    arguments = "test1.txt test2.txt --against train1.txt --against train2.csv --dropped out.jsonl"
    result = ninefold("dedupe", *arguments.split(), "--summary", "summary.json")
    assert result.column("puzzle") == [c[0], d[0]]
    dropped = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert [
        (r["puzzle"], r["dropped_as"], r["matched_file"], r["matched_row"]) for r in dropped
    ] == [
        (b[1], "against", "train2.csv", 3),
        (a[2], "against", "train1.txt", 2),
        (c[1], "duplicate", "test1.txt", 2),
        (d[1], "duplicate", "test2.txt", 1),
        (b[2], "against", "train2.csv", 3),
    ]
    summary = json.loads((tmp_path / "summary.json").read_text())
    assert summary["counts"]["dedupe"] == {"kept": 2, "duplicate": 2, "against": 3}


def test_malformed_records_are_kept_and_counted_as_rows(ninefold, disguises, tmp_path):
    a, b = disguises[:2]
    lines = [a[0], a[0][:80], a[0][:80], b[0], b[1]]
    result = ninefold("dedupe", "--dropped", "out.jsonl", stdin="\n".join(lines), status=1)
    assert len(result.rows) == 4
    assert json.loads((tmp_path / "out.jsonl").read_text())["matched_row"] == 4


def test_a_missing_against_file_is_an_error(ninefold, disguises):
    result = ninefold("dedupe", "--against", "none.txt", disguises[0][0], status=2)
    assert "none.txt" in result.err
    assert not result.data


@pytest.mark.parametrize("output", ["--dropped", "-o"])
def test_an_against_file_is_never_overwritten(ninefold, disguises, tmp_path, output):
    (tmp_path / "train.txt").write_text(disguises[0][0])
    ninefold("dedupe", "--against", "train.txt", output, "train.txt", disguises[0][1], status=2)
    assert (tmp_path / "train.txt").read_text() == disguises[0][0]


def test_standard_input_is_read_only_once(ninefold, disguises):
    assert ninefold("dedupe", "--against", "-", disguises[0][0], stdin=disguises[0][1]).rows == []
    assert "both" in ninefold("dedupe", "--against", "-", stdin=disguises[0][1], status=2).err


def test_threads_do_not_change_which_is_first(ninefold, data):
    many = ninefold("augment", "-n", 40, "--seed", 1, "--fields", "puzzle", data / "minlex.tsv")
    forms = ninefold("canon", stdin=many.data).column("minlex")
    firsts = dict(zip(reversed(forms), reversed(many.column("puzzle")), strict=True))
    expected = [firsts[form] for form in dict.fromkeys(forms)]
    assert ninefold("dedupe", "--threads", 2, stdin=many.data).column("puzzle") == expected


def test_the_17_clue_list_survives_ten_isomorphs_each(ninefold, corpora):
    clue17 = corpora / "clue17.txt"
    ninefold("augment", "-n", 10, "--seed", 1, "--fields", "puzzle", clue17, "-o", "more.tsv")
    assert len(ninefold("dedupe", "more.tsv", clue17).rows) == 49158
