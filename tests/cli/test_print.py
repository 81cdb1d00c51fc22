"""The pages are read back with Poppler."""

import re
import subprocess
from xml.etree import ElementTree

import pytest

PUZZLE = "4.5..2..8.1.....2.96.85...........94..4...3..83...........95.67.5.....4.6..3..1.9"
EXTREME = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."


def poppler(*arguments, pdf):
    return subprocess.run(arguments, input=pdf, capture_output=True, check=True).stdout.decode()


def pages(pdf):
    return poppler("pdftotext", "-layout", "-", "-", pdf=pdf).split("\f")[:-1]


def grid_on(page, pdf):
    """The digits that stand in the only grid of a page, by their positions."""
    boxes = poppler("pdftotext", "-bbox", "-f", str(page), "-l", str(page), "-", "-", pdf=pdf)
    words = re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax=".*?" yMax="(.*?)">(\d)<', boxes)
    by_height = {}
    for x, top, bottom, digit in words:
        height = round(float(bottom) - float(top), 1)
        by_height.setdefault(height, {})[round(float(top)), round(float(x))] = digit
    cells = max(by_height.values(), key=len)
    rows, columns = (sorted(set(axis)) for axis in zip(*cells, strict=True))
    return rows, columns, cells


def test_the_clues_stand_in_their_cells(ninefold):
    rows, columns, cells = grid_on(1, ninefold("print", PUZZLE, "--per-page", 1).data)
    assert "".join(cells.get((row, column), ".") for row in rows for column in columns) == PUZZLE


def test_the_solution_is_at_the_back(ninefold):
    first, last = pages(ninefold("print", PUZZLE, "--start", 0).data)
    assert "Hard · ER 4.2" in first
    assert "Solution on page 2" in first
    digits = "".join(re.findall(r"\d", last.partition("ER 4.2")[2]))
    assert digits == ninefold("solve", PUZZLE).column("solution")[0] + "2"


@pytest.mark.parametrize(("per_page", "count"), [(1, 15), (2, 9), (4, 6), (6, 5)])
def test_counts_its_pages(ninefold, per_page, count):
    text = pages(ninefold("print", "--per-page", per_page, stdin=f"{PUZZLE}\n" * 13).data)
    assert len(text) == count
    assert "Solutions 1\N{EN DASH}12" in text[-2]
    assert f"Solution on page {count}" in text[-3]


@pytest.mark.parametrize(("paper", "size"), [("A4", "(A4)"), ("letter", "(letter)")])
def test_paper_sizes(ninefold, paper, size):
    assert size in poppler("pdfinfo", "-", pdf=ninefold("print", PUZZLE, "--paper", paper).data)


def test_the_same_input_gives_the_same_file(ninefold, tmp_path):
    ninefold("print", PUZZLE, "-o", "booklet.pdf")
    assert (tmp_path / "booklet.pdf").read_bytes() == ninefold("print", PUZZLE).data


def test_a_title_stays_text(ninefold):
    title = r"Zoë's <b>&amp; (1) \) %s"
    assert title in pages(ninefold("print", PUZZLE, "--title", title).data)[0]


def test_ratings_come_from_the_input_if_it_has_them(ninefold):
    table = f"puzzle,er\n{EXTREME},10.5\n{EXTREME},\n{PUZZLE},unknown\n"
    assert re.findall(r"\w+ · ER \S+", pages(ninefold("print", stdin=table).data)[0]) == [
        "Extreme · ER 10.5",
        "Extreme · ER 9.0+",
        "Hard · ER 4.2",
    ]


def test_ratings_and_solutions_can_be_left_out(ninefold):
    (page,) = pages(ninefold("print", PUZZLE, "--no-ratings", "--no-solutions").data)
    assert "ER" not in page
    assert "Solution" not in page


def test_a_puzzle_without_one_solution_is_marked(ninefold):
    result = ninefold("print", stdin=f"{PUZZLE}\n1{'.' * 80}\n11{'.' * 79}\n", status=1)
    assert "the first is number 2" in result.err
    first, last = pages(result.data)
    assert "Several solutions" in first
    assert "No solution" in first
    assert "Solution 1" in last


@pytest.mark.parametrize(
    ("options", "files"),
    [
        (["-o", "a.svg"], ["a-001.svg", "a-002.svg"]),
        (["-o", "a.svg", "--no-solutions"], ["a.svg"]),
        (["-o", "b", "--format", "svg"], ["b/page-001.svg", "b/page-002.svg"]),
    ],
)
def test_svg_pages(ninefold, tmp_path, options, files):
    ninefold("print", PUZZLE, "--title", "<script>", "--paper", "letter", *options)
    assert sorted(tmp_path.rglob("*.svg")) == [tmp_path / name for name in files]
    for name in files:
        assert ElementTree.parse(tmp_path / name).getroot().get("width") == "612pt"
        assert "<script" not in (tmp_path / name).read_text()


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--per-page", 3], "1, 2, 4 or 6"),
        (["--title", "\U0010fffd"], "--font"),
        (["--title", "two\nlines"], "one line"),
        (["--title", "\u05e1\u05d5\u05d3"], "right-to-left"),
        (["--title", "x" * 201], "longer than"),
        (["--format", "svg"], "each SVG page is a file"),
        (["-o", "puzzles.txt"], "also an input"),
    ],
)
def test_refusals_lose_nothing(ninefold, tmp_path, options, reason):
    (tmp_path / "puzzles.txt").write_text(PUZZLE)
    assert reason in ninefold("print", "puzzles.txt", *options, status=2).err
    assert (tmp_path / "puzzles.txt").read_text() == PUZZLE


def test_svg_pages_of_two_booklets_never_mix(ninefold, tmp_path):
    options = ["--per-page", 1, "-o", "page.svg"]
    for _ in range(2):
        ninefold("print", PUZZLE, PUZZLE, *options)
    second = (tmp_path / "page-002.svg").read_bytes()
    assert "page-003.svg" in ninefold("print", PUZZLE, *options, status=2).err
    assert (tmp_path / "page-002.svg").read_bytes() == second
