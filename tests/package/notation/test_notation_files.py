"""Board files: read however they were saved, and written without loss."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from oracle import boards, seeded

from snl_helpers import Board
from snl_helpers._base import limits

BOARD = Board(100, {4: 14, 17: 7}, name="mine")
NAMES = st.text(st.characters()) | st.lists(
    st.sampled_from([*"\"'\\,;\t\n|#= ", "4->14", "size: 9", "from", "to", "name", "snake", "{}"])
).map("".join)


@pytest.mark.parametrize(
    ("encoding", "mark"),
    [("cp1252", "")]
    + [(name, mark) for name in ("utf-8", "utf-16-le", "utf-16-be") for mark in ("", "\ufeff")]
    + [("utf-32-le", "\ufeff"), ("utf-32-be", "\ufeff")],
)
def test_encodings(tmp_path, encoding, mark):
    path = tmp_path / "board.csv"
    path.write_bytes(f"{mark}To\tFrom\tNote\r\n14\t4\tcafé\r\n7\t17\t\r\n".encode(encoding))
    assert Board.read(path, 100) == BOARD


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"PK\3\4\x14\0 4 14", "board.csv is not a text file"),
        (b"4,14\n9", "board.csv: Line 2"),
        (b"4,14\n17,7\0\n\n", "board.csv is not a text file"),
        (b"{\\rtf1\n4 -> 14}", "board.csv: This is a document"),
    ],
)
def test_a_refusal_names_the_file(tmp_path, data, message):
    (tmp_path / "board.csv").write_bytes(data)
    with pytest.raises(ValueError, match=message):
        Board.read(tmp_path / "board.csv", 100)


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["csv", "json"])
@seeded(200)
@given(board=boards(), name=NAMES)
@example(board=(100, {1: 100}), name="from,to")
@example(board=(100, {}), name=" from to \ud800")
def test_round_trip(tmp_path_factory, suffix, board, name):
    path = tmp_path_factory.getbasetemp() / f"round-trip.{suffix}"
    Board(*board, name).write(path, overwrite=True)
    read = Board.read(path)
    assert (read, read.name) == (Board(*board), name)


def test_a_file_is_replaced_only_when_asked(tmp_path):
    path = tmp_path / "board.csv"
    path.write_text("precious")
    with pytest.raises(FileExistsError, match="overwrite=True"):
        BOARD.write(path)
    assert path.read_text() == "precious"
    BOARD.write(path, overwrite=True)
    assert path.read_text() == '# name: "mine"\nsize,100\nstart,end\n4,14\n17,7\n'
    assert list(tmp_path.iterdir()) == [path]


def test_what_could_not_be_read_back_is_not_written(tmp_path, monkeypatch):
    BOARD.write(tmp_path / "old.csv")
    monkeypatch.setattr(limits, "FILE_BYTES", 20)
    with pytest.raises(ValueError, match="limit of 20 bytes"):
        Board.read(tmp_path / "old.csv")
    with pytest.raises(ValueError, match="limit of 20 bytes"):
        BOARD.write(tmp_path / "new.csv")
    assert not (tmp_path / "new.csv").exists()


@pytest.mark.parametrize("overwrite", [False, True])
def test_a_full_disk_leaves_no_part_of_a_board(tmp_path, overwrite):
    resource = pytest.importorskip("resource", reason="A file's size can be capped only on Unix.")
    path, limits = tmp_path / "board.csv", resource.getrlimit(resource.RLIMIT_FSIZE)
    if overwrite:
        BOARD.write(path)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, limits[1]))
    try:
        with pytest.raises(OSError, match="board.csv"):
            Board(3001, {k: k + 1 for k in range(1, 3000, 2)}).write(path, overwrite)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_replaced_file_keeps_its_permissions(tmp_path):
    path = tmp_path / "board.csv"
    path.touch(0o600)
    mode = path.stat().st_mode
    BOARD.write(path, overwrite=True)
    assert (path.stat().st_mode, Board.read(path)) == (mode, BOARD)


def test_an_old_end_of_file_mark_is_not_part_of_the_last_square(tmp_path):
    (tmp_path / "board.csv").write_bytes(b"start,end\r\n4,14\r\n17,7\x1a")
    assert Board.read(tmp_path / "board.csv", 100) == BOARD
