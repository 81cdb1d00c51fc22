import bz2
import csv
import gzip
import io
import json
import lzma
import zipfile

import pytest
from puzzles import A_SOLVED, A, B, obeys

TEXT = f"id,quiz\n1,{A}\n2,{B}\n".encode()


def zipped(*texts):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("__MACOSX/._0.csv", b"\0\5")
        for number, text in enumerate(texts):
            archive.writestr(f"data/{number}.csv", text)
    return packed.getvalue()


@pytest.fixture(params=["gz", "zst", "xz", "bz2", "zip"])
def archive(request, ninefold, tmp_path):
    if request.param == "zst":
        ninefold("convert", "-o", "made.csv.zst", stdin=TEXT)
        return (tmp_path / "made.csv.zst").read_bytes()
    packers = {"gz": gzip.compress, "xz": lzma.compress, "bz2": bz2.compress, "zip": zipped}
    return packers[request.param](TEXT)


def test_every_sample_input(ninefold, data):
    expected = (data / "inputs/EXPECTED.tsv").read_text()
    paths = sorted((data / "inputs").glob("[a-z]*"))
    assert len(paths) == 23
    for path in paths:
        assert ninefold("solve", path, "--fields", "puzzle,solution").out == expected, path.name


def test_archives_from_a_file_and_a_pipe(ninefold, tmp_path, archive):
    (tmp_path / "in").write_bytes(archive)
    expected = f"puzzle\tid\n{A}\t1\n{B}\t2\n"
    assert ninefold("convert", "in").out == ninefold("convert", stdin=archive).out == expected


def test_damaged_archives_leave_the_output_alone(ninefold, tmp_path, archive):
    middle = archive.rindex(b"PK\3\4") + 60 if archive.startswith(b"PK") else len(archive) // 2
    flipped = archive[:middle] + bytes([archive[middle] ^ 4]) + archive[middle + 1 :]
    (tmp_path / "out").write_text("old")
    for damaged in (archive[:-1], archive[:middle], archive[:8], flipped):
        assert (
            "truncated or corrupt" in ninefold("convert", "-o", "out", stdin=damaged, status=2).err
        )
    assert [path.read_text() for path in tmp_path.glob("out*")] == ["old"]


def test_gzip_members_and_crc(ninefold):
    packed = gzip.compress(TEXT)
    assert ninefold("convert", stdin=packed + packed).column("id") == ["1", "2", "1", "2"]
    assert (
        "wrong checksum"
        in ninefold("convert", stdin=packed[:-8] + b"0000" + packed[-4:], status=2).err
    )


def test_gzip_headers_and_trailers_may_straddle_reads(ninefold, tmp_path):
    packed = io.BytesIO()
    with gzip.GzipFile("a name.csv", "wb", fileobj=packed) as file:
        file.write(TEXT)
    member = packed.getvalue()
    # Members of an odd length meet the ends of the 64 KiB reads at many different offsets.
    member = member if len(member) % 2 else member.replace(b"a name", b"a  name")
    (tmp_path / "in").write_bytes(member * 65536)
    out = ninefold("convert", "in", "--fields", "id", "--no-header").out
    assert out == "1\n2\n" * 65536


@pytest.mark.parametrize("suffix", ["gz", "zst"])
def test_long_compressed_output_is_the_same_on_any_threads(ninefold, tmp_path, suffix):
    # Several megabytes, so that it is compressed in several parts.
    puzzles = ninefold("augment", "-n", 40_000, "--seed", 1, "--fields", "puzzle", stdin=A).out
    for threads in (1, 3):
        ninefold("convert", "--threads", threads, "-o", f"{threads}.{suffix}", stdin=puzzles)
    packed = (tmp_path / f"1.{suffix}").read_bytes()
    assert packed == (tmp_path / f"3.{suffix}").read_bytes()
    assert ninefold("convert", stdin=packed).out == puzzles
    if suffix == "gz":
        assert gzip.decompress(packed).decode() == puzzles


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16(ninefold, encoding):
    assert ninefold("convert", stdin=f"\ufeff{A} café\r\n".encode(encoding)).column("note") == [
        "café"
    ]


def test_several_files_have_all_their_columns(ninefold, tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped(TEXT, f"grid;by\n{B};Ann\n"))
    result = ninefold("convert", "a.zip", "-", stdin=f"{A} easy\n")
    assert (
        result.out == f"puzzle\tid\tby\tnote\n{A}\t1\t\t\n{B}\t2\t\t\n{B}\t\tAnn\t\n{A}\t\t\teasy\n"
    )


def test_stale_columns_are_renamed_in_any_letter_case(ninefold):
    result = ninefold("minimize", "--seed", 1, stdin=f"puzzle,ER\n{A_SOLVED},1.0\n")
    assert result.column("input_ER") == ["1.0"]
    assert "ER" not in result.rows[0]


@pytest.mark.parametrize("line", [f"{A} {A_SOLVED}", f"{A}:{A_SOLVED}", f"{A_SOLVED} {A}"])
def test_a_note_that_is_a_solution_moves_with_its_puzzle(ninefold, line):
    (row,) = ninefold("augment", "-n", 1, "--seed", 1, stdin=line).rows
    assert row["puzzle"] != A
    assert obeys(row["note"], row["puzzle"])
    assert row["input_note"] == A_SOLVED


@pytest.mark.parametrize("name", ["out.xlsx", "out.parquet", "out.xz"])
def test_a_name_that_promises_another_format_is_refused(ninefold, tmp_path, name):
    assert name in ninefold("convert", A, "-o", name, status=2).err
    assert not list(tmp_path.iterdir())


def test_two_tables_do_not_share_standard_output(ninefold):
    assert "two tables" in ninefold("dedupe", A, "--dropped", "-", status=2).err


def test_colliding_columns_are_kept(ninefold):
    text = f"puzzle,status,input_status\n{A},old,older\n"
    row = ninefold("solve", stdin=text).rows[0]
    assert (row["status"], row["input_input_status"], row["input_status"]) == (
        "unique",
        "old",
        "older",
    )


@pytest.mark.parametrize("name", ["o.tsv.gz", "o.csv.zst", "o.jsonl", "o.grid"])
def test_output_reads_back(ninefold, data, name):
    solved = ninefold("solve", data / "inputs/spreadsheet-semicolons.csv").data
    ninefold("convert", "-o", name, stdin=solved)
    assert ninefold("convert", name).data == solved


def test_other_tools_read_the_output(ninefold, tmp_path):
    notes = ["=1+1", "-1", 'a "b",\nc']
    lines = "".join(json.dumps({"puzzle": A, "note": note}) + "\n" for note in notes)
    ninefold("convert", "-o", "o.csv.gz", stdin=lines)
    with gzip.open(tmp_path / "o.csv.gz", "rt", newline="") as file:
        assert [row["note"] for row in csv.DictReader(file)] == ["'=1+1", *notes[1:]]
    out = ninefold("solve", "--format", "jsonl", "--fields", "solution,clues,note", stdin=lines).out
    assert json.loads(out.splitlines()[2]) == {"solution": A_SOLVED, "clues": 24, "note": notes[2]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Dear diary\n", "no puzzle found"),
        ("\0\1\2" * 50, "not a text file"),
        (f"a,b\n{A},{B}\n", "--column"),
        (f"{A}\n" + "1" * 5_000_000, "input:2: a record is longer than the limit"),
        ('{"puzzle":' + "[" * 100, "nested more than"),
    ],
    ids=["prose", "binary", "ambiguous", "long", "deep"],
)
def test_unreadable_input_is_refused(ninefold, text, message):
    assert message in ninefold("convert", stdin=text, status=2).err
