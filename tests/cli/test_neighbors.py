import pytest


@pytest.fixture
def parents(ninefold, data):
    return ninefold("minimize", "--seed", 1, data / "te_depth.tsv").column("puzzle")[:2]


def one_move_away(puzzle):
    for removed in (cell for cell in range(81) if puzzle[cell] != "."):
        base = f"{puzzle[:removed]}.{puzzle[removed + 1 :]}"
        for added in (cell for cell in range(81) if base[cell] == "."):
            yield from (base[:added] + digit + base[added + 1 :] for digit in "123456789")


def test_matches_brute_force(ninefold, parents):
    def forms(puzzles):
        return ninefold("canon", stdin="\n".join(puzzles)).column("minlex")

    rows = ninefold("neighbors", stdin="\n".join(parents)).rows
    assert [row["parent"] for row in rows] == sorted(row["parent"] for row in rows)
    for number, parent in enumerate(parents, 1):
        tried = ninefold(
            "solve", "--fields", "puzzle,status", stdin="\n".join(one_move_away(parent))
        )
        unique = [row["puzzle"] for row in tried.rows if row["status"] == "unique"]
        found = [row for row in rows if row["parent"] == str(number)]
        assert {row["input_puzzle"] for row in found} == {parent}
        expected = sorted(set(forms(unique)) - set(forms([parent])))
        assert sorted(forms(row["puzzle"] for row in found)) == expected


def test_minimal_keeps_exactly_the_minimal_ones(ninefold, parents):
    every = ninefold("neighbors", "--fields", "puzzle", parents[0])
    checked = ninefold("minimize", "--check", stdin=every.data).rows
    minimal = ninefold("neighbors", "--minimal", parents[0]).column("puzzle")
    assert 0 < len(minimal) < len(checked)
    assert minimal == [row["puzzle"] for row in checked if row["minimal"] == "true"]


def test_threads_and_targets_give_the_same_bytes(ninefold, parents):
    text = "\n".join(parents)
    first = ninefold("neighbors", "--threads", 2, stdin=text)
    assert ninefold("neighbors", "--threads", 1, "--simd", "scalar", stdin=text).data == first.data


@pytest.mark.parametrize("options", ["--remove 3", "--add 3", "--remove 0 --add 0"])
def test_moves_out_of_range_are_refused(ninefold, parents, options):
    assert options.split()[0] in ninefold("neighbors", *options.split(), parents[0], status=2).err


def test_neighbors_of_17_clue_puzzles_are_all_known(ninefold, corpora):
    clue17 = corpora / "clue17.txt"
    sample = ninefold("solve", clue17).column("puzzle")[::100]
    found = ninefold("neighbors", stdin="\n".join(sample))
    assert len(found.rows) > 100
    assert ninefold("dedupe", "--against", clue17, stdin=found.data).rows == []
