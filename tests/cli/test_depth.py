"""The te_depth and backdoor columns of `rate`."""

import pytest


def depths_and_expected(ninefold, table):
    result = ninefold("rate", "--fields", "te_depth,input_te_depth", table)
    return result.column("te_depth"), result.column("input_te_depth")


def test_depths_match_the_classifier(ninefold, data):
    depths, expected = depths_and_expected(ninefold, data / "te_depth.tsv")
    assert set(depths) == set("0123")
    assert depths == expected


def test_revealing_a_backdoor_leaves_singles(ninefold, data):
    rows = ninefold("rate", "--fields", "puzzle,te_depth,backdoor", data / "te_depth.tsv").rows
    assert {row["backdoor"] for row in rows} >= set("012")
    solutions = ninefold("solve", data / "te_depth.tsv").column("solution")
    for row, solution in list(zip(rows, solutions, strict=True))[::3]:
        puzzle = row["puzzle"]
        revealed = (puzzle[:cell] + solution[cell] + puzzle[cell + 1 :] for cell in range(81))
        depths = ninefold("rate", "--fields", "te_depth", stdin="\n".join(revealed))
        assert ("0" in depths.column("te_depth")) == (int(row["backdoor"]) <= 1)


def test_both_are_empty_without_a_unique_solution(ninefold):
    result = ninefold(
        "rate", "--fields", "status,te_depth,backdoor", stdin=f"{'1':.<81}\n{'11':.<81}"
    )
    assert result.out.splitlines()[1:] == ["multiple\t\t", "unsolvable\t\t"]


def test_the_classifiers_own_examples(ninefold, corpora):
    depths, expected = depths_and_expected(ninefold, corpora / "te_depth.tsv")
    assert len(depths) == 342
    assert depths == expected


@pytest.mark.parametrize(("name", "depth"), [("te2.txt", "2"), ("te3.txt", "3")])
def test_collections_of_one_depth(ninefold, corpora, name, depth):
    sample = ninefold("solve", corpora / name).column("puzzle")[::20]
    result = ninefold("rate", "--fields", "te_depth", stdin="\n".join(sample))
    assert set(result.column("te_depth")) == {depth}
