import pytest

GRID = "123456789456789123789123456231674895875912364694538217317265948542897631968341572"
OPEN = "1" + "." * 80
CLASH = "11" + "." * 79


@pytest.fixture
def gentle(ninefold):
    options = ["-n", 30, "--seed", 1, "--clues", "40..50", "--symmetry", "rotate180"]
    return ninefold("generate", *options)


def test_keeps_the_solution_and_a_subset_of_the_clues(ninefold, gentle):
    result = ninefold("minimize", "--seed", 1, stdin=gentle.out)
    assert result.column("input_puzzle") == gentle.column("puzzle")
    assert result.column("input_er") == gentle.column("er")
    for row in result.rows:
        assert all(
            new in (".", old) for new, old in zip(row["puzzle"], row["input_puzzle"], strict=True)
        )
    solved = ninefold("solve", stdin=result.out)
    assert set(solved.column("status")) == {"unique"}
    assert solved.column("solution") == result.column("solution") == gentle.column("solution")
    assert set(ninefold("minimize", "--check", stdin=result.out).column("minimal")) == {"true"}
    assert set(ninefold("minimize", "--check", stdin=gentle.out).column("minimal")) == {"false"}


def test_keeps_a_symmetry(ninefold, gentle):
    result = ninefold("minimize", "--symmetry", "rotate180", "--seed", 1, stdin=gentle.out)
    for puzzle in result.column("puzzle"):
        blanks = [cell == "." for cell in puzzle]
        assert blanks == blanks[::-1]
    within = ninefold("minimize", "--check", "--symmetry", "rotate180", stdin=result.out)
    assert set(within.column("minimal")) == {"true"}
    assert "false" in ninefold("minimize", "--check", stdin=result.out).column("minimal")


def test_the_order_depends_on_the_seed_and_the_position(ninefold):
    def run(*options):
        return ninefold("minimize", *options, stdin=f"{GRID}\n" * 300).column("puzzle")

    puzzles = run("--seed", 1, "--threads", 1)
    assert len(set(puzzles)) == 300
    assert run("--seed", 1, "--threads", 3) == puzzles
    assert run("--seed", 2) != puzzles


def test_other_puzzles_keep_their_rows(ninefold):
    lines = "\n".join([OPEN, CLASH, GRID[:80], GRID])
    result = ninefold("minimize", stdin=lines, status=1)
    assert result.column("puzzle")[:2] == [OPEN, CLASH]
    assert "not having one solution: 2" in result.err
    checked = ninefold("minimize", "--check", stdin=lines, status=1)
    assert checked.column("minimal") == ["", "", "", "false"]
