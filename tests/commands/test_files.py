import os

import pytest

from hexstack._command.files import write_whole


def test_files_that_were_placed_are_taken_back_when_a_later_one_fails(tmp_path):
    (tmp_path / "taken").write_text("mine")
    with pytest.raises(FileExistsError):
        write_whole({tmp_path / name: b"new" for name in ("first", "taken")})
    assert (os.listdir(tmp_path), (tmp_path / "taken").read_text()) == (["taken"], "mine")
