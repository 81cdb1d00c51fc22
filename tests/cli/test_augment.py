import pytest


@pytest.fixture
def solved(ninefold, data):
    lines = ninefold("solve", data / "te_depth.tsv", "--fields", "puzzle,solution,clues").out
    return "".join(lines.splitlines(keepends=True)[:4])


def test_solutions_follow_their_puzzles(ninefold, solved):
    result = ninefold("augment", "-n", 20, "--seed", 1, stdin=solved)
    assert result.column("group") == [str(1 + row // 20) for row in range(60)]
    assert len(set(result.column("puzzle"))) == 60
    again = ninefold("solve", stdin="\n".join(result.column("puzzle")))
    assert again.column("solution") == result.column("solution")
    assert again.column("clues") == result.column("clues")


def test_a_solution_column_may_have_any_name(ninefold, solved):
    kaggle = solved.replace("puzzle\tsolution", "quizzes\tsolutions").replace("\t", ",")
    result = ninefold("augment", "-n", 2, "--seed", 1, stdin=kaggle.replace(".", "0"))
    again = ninefold("solve", stdin="\n".join(result.column("puzzle")))
    assert again.column("solution") == result.column("solutions")


def test_old_solutions_stay_with_old_puzzles(ninefold, solved):
    once = ninefold("augment", "--seed", 1, stdin=solved).out
    rows = ninefold("augment", "--seed", 2, stdin=once).rows
    pairs = {(n, n.replace("puzzle", "solution")) for n in rows[0] if n.endswith("puzzle")}
    assert len(pairs) == 3
    for puzzle, solution in pairs:
        for row in rows:
            assert all(a in (".", b) for a, b in zip(row[puzzle], row[solution], strict=True))


def test_the_seed_alone_decides(ninefold, solved):
    def run(seed, threads):
        return ninefold("augment", "-n", 3000, "--seed", seed, "--threads", threads, stdin=solved)

    assert run(1, 1).data == run(1, 2).data != run(2, 1).data


def test_no_copies_is_refused(ninefold, solved):
    assert "-n" in ninefold("augment", "-n", 0, stdin=solved, status=2).err
