from puzzles import A_SOLVED, CLASH, EMPTY, A, obeys, pencilmarks


def test_every_known_count(ninefold, data):
    rows = ninefold("count", data / "counts.tsv").rows
    assert len(rows) > 50
    for row in rows:
        known = int(row["input_solutions"])
        assert (int(row["solutions"]), row["capped"]) == (
            min(known, 10**6),
            str(known > 10**6).lower(),
        )


def test_capped_means_that_there_are_more(ninefold):
    result = ninefold("count", "--limit", 1, stdin=f"{A}\n{EMPTY}\n{CLASH}\n{A}.\n", status=1)
    assert result.column("solutions") == ["1", "1", "0", ""]
    assert result.column("capped") == ["false", "true", "false", ""]
    assert ninefold("count", EMPTY, "--limit", "010").column("solutions") == ["10"]


def test_list_gives_a_row_per_solution(ninefold):
    lines = f"{pencilmarks(A)} a\n{CLASH} b\n{EMPTY} c\n{A} d\n"
    result = ninefold("count", "--list", "--limit", 30_000, stdin=lines)
    assert result.column("note") == ["a"] + ["c"] * 30_000 + ["d"]
    solutions = result.column("solution")
    assert solutions[0] == solutions[-1] == A_SOLVED
    assert len(set(solutions[1:-1])) == 30_000
    assert all(obeys(solution, EMPTY) for solution in solutions[::500])
    result = ninefold("count", EMPTY, "--list", "--limit", 2, "--fields", "solutions,capped")
    assert result.out == "solutions\tcapped\n2\ttrue\n2\ttrue\n"
