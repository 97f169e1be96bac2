"""Writes files completely or not at all, and replaces no other file unless asked to."""

import os
import shutil
import uuid
from contextlib import ExitStack, suppress
from pathlib import Path

from hexstack._common.encoding import decoded

Contents = dict[Path, bytes]
_TOOLS_FOLDERS = ("__pycache__", "__MACOSX", "node_modules", "venv", "CMakeFiles")
_PARTS_OF_A_VENV = ("bin", "scripts", "lib", "lib64", "site-packages", "include", "share", "etc")


def readable(name: str) -> str:
    """A file name as text. A zip that was made on Korean Windows unpacks to names in CP949."""
    return "/".join(decoded(part.encode(errors="surrogateescape")) for part in name.split("/"))


def is_a_tools_folder(folder: Path) -> bool:
    """Such a folder holds neither solutions nor test cases."""
    name = folder.name
    if (name.startswith(".") and name != "..") or name in _TOOLS_FOLDERS:
        return True
    # `python -m venv .` and `cmake .` work in the student's own folder, which must still count.
    if os.path.exists(folder.parent / "pyvenv.cfg") and name.lower() in _PARTS_OF_A_VENV:
        return True
    is_build = os.path.exists(folder / "CMakeCache.txt")
    return is_build and not os.path.exists(folder / "CMakeLists.txt")


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def conflicts(contents: Contents) -> list[Path]:
    """The paths at which something else is there already."""
    return [p for p, data in contents.items() if os.path.lexists(p) and not _holds(p, data)]


def write_whole(contents: Contents, *, replace: bool = False, make_folders: bool = False) -> None:
    """Every file is written under a temporary name first. After a failure, no new file is left."""
    with ExitStack() as undo:
        drafts = {}
        try:
            for path, data in contents.items():
                if make_folders:
                    _make_folder(path.parent, undo)
                if not _holds(path, data):
                    drafts[path] = _draft(path, data, undo)
            for path, draft in drafts.items():
                _put_in_place(draft, path, replace, undo)
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(path)) from None
        undo.pop_all()


def _make_folder(folder: Path, undo: ExitStack) -> None:
    if not folder.is_dir() and folder.parent != folder:
        _make_folder(folder.parent, undo)
        folder.mkdir()
        undo.callback(_remove, folder)


def _draft(path: Path, data: bytes, undo: ExitStack) -> Path:
    draft = Path(os.path.realpath(path)).with_name(f".hexstack-{uuid.uuid4().hex[:12]}")
    undo.callback(_remove, draft)
    with draft.open("xb") as file:
        file.write(data)
        if path.exists():  # the new file must be on the disk before it replaces the old one
            file.flush()
            os.fsync(file.fileno())
    return draft


def _put_in_place(draft: Path, path: Path, replace: bool, undo: ExitStack) -> None:
    if replace and os.path.lexists(path):
        with suppress(OSError):
            shutil.copymode(path, draft)
    else:
        path.touch(exist_ok=False)  # claims the name, or fails if someone else just has
        undo.callback(_remove, path)
    os.replace(draft, os.path.realpath(path))


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.rmdir() if path.is_dir() else path.unlink()
