import json

from puzzles import A_SOLVED, B_SOLVED, CLASH, EMPTY, A, B, pencilmarks


def test_accuracy_overall_and_by_column(ninefold, tmp_path):
    rows = [
        (A, A_SOLVED, "10"),
        (A, "." + A_SOLVED[1:], "10"),
        (B, "no idea", "9"),
        (EMPTY, B_SOLVED, "9"),
        (CLASH, A_SOLVED, "9"),
        (pencilmarks(B), B_SOLVED, "9"),
    ]
    text = "quiz,guess,size\n" + "".join(",".join(row) + "\n" for row in rows)
    result = ninefold(
        "verify", "--answer", "guess", "--by", "size", "--summary", "s.json", stdin=text
    )
    assert result.column("correct") == ["true", "false", "false", "true", "false", "true"]
    assert result.column("cells_right") == ["57", "56", "0", "", "", "56"]
    figures = json.loads((tmp_path / "s.json").read_text())["figures"]
    assert figures["exact_accuracy"] == 0.5
    assert figures["cell_accuracy"] == 169 / 226
    assert figures["cell_accuracy:10"] == 113 / 114
    assert result.err.index("size 9: 50.0% correct") < result.err.index("size 10: 50.0% correct")


def test_a_valid_grid_that_ignores_the_clues_is_wrong(ninefold):
    text = f"puzzle,answer\n{A},{B_SOLVED}\n9{EMPTY[1:]},{B_SOLVED}\n"
    assert ninefold("verify", "--answer", "answer", stdin=text).column("correct") == ["false"] * 2


def test_a_missing_column_is_named(ninefold, data):
    result = ninefold("verify", data / "inputs/kaggle-bom.csv", "--answer", "guess", status=2)
    assert "no column 'guess'" in result.err
    assert "solutions" in result.err
