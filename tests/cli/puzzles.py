"""Puzzles whose answers are known."""

A = "...8..25.......6.8.....1.9..1........2.7.9..5.9..3.8....159...75.8......3...8..4."
A_SOLVED = "937846251154927638682351794415268973823719465796435812261594387548673129379182546"
B = ".....78....2.4..59.98.......2...13.....4...6.8.9...1...6.7..5...1.25..98........7"
B_SOLVED = "654197823132846759798532416526971384371428965849365172263789541417253698985614237"
EMPTY = "." * 81
CLASH = "11" + "." * 79


def pencilmarks(puzzle):
    return "".join(
        digit if cell in (".", digit) else "." for cell in puzzle for digit in "123456789"
    )


def obeys(answer, puzzle):
    """Whether `answer` completes `puzzle` by the rules."""
    rows = [answer[at : at + 9] for at in range(0, 81, 9)]
    columns = [answer[at::9] for at in range(9)]
    boxes = [
        "".join(row[c : c + 3] for row in rows[r : r + 3]) for r in (0, 3, 6) for c in (0, 3, 6)
    ]
    kept = all(clue in (".", digit) for clue, digit in zip(puzzle, answer, strict=True))
    return kept and all(sorted(unit) == list("123456789") for unit in rows + columns + boxes)
