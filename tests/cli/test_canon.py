import random


def test_matches_the_exhaustive_table(ninefold, data):
    rows = ninefold("canon", data / "minlex.tsv").rows
    assert len(rows) == 700
    assert [row["minlex"] for row in rows] == [row["input_minlex"] for row in rows]


def test_empty_single_and_clashing_grids(ninefold):
    rows = ninefold("canon", stdin=f"{'.' * 81}\n{'5':.<81}\n{'55':.<81}\n").rows
    assert [(row["minlex"], row["automorphisms"]) for row in rows] == [
        ("." * 81, "3359232"),
        (f"{'1':.>81}", str(3359232 // 81)),
        (f"{'11':.>81}", str(3359232 // 162)),
    ]


def test_every_isomorph_has_the_same_form(ninefold):
    rng = random.Random(1)
    grids = ["".join(rng.choices("." * blanks + "123456789", k=81)) for blanks in range(100)]
    first = ninefold("canon", stdin="\n".join(grids)).out
    isomorphs = ninefold("augment", "-n", 5, "--seed", 1, stdin=first).out
    rows = ninefold("canon", stdin=isomorphs).rows
    assert len(rows) == 500
    for row in rows:
        assert row["minlex"] == row["input_minlex"]
        assert row["automorphisms"] == row["input_automorphisms"]


def test_a_malformed_record_keeps_its_row(ninefold):
    rows = ninefold("canon", stdin=f"{'1':.<81}\n{'1':.<80}\n", status=1).rows
    assert [row["minlex"] for row in rows] == [f"{'1':.>81}", ""]
