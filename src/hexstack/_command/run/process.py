"""Runs one process within limits, and leaves none of its children behind. It is no sandbox."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Mapping
from contextlib import suppress
from enum import Enum
from pathlib import Path
from threading import Thread
from typing import IO, NamedTuple

import psutil

from hexstack._command.streams import errors_about
from hexstack._common.encoding import decoded
from hexstack._common.threads import Poll

from .temporary import in_the_temporary_folder

if sys.platform == "win32":
    import msvcrt

STACK_BYTES = 256 << 20
_USUAL_STACK = 8 << 20  # also what node.exe is linked with
_MOST_OUTPUT = 1 << 20
_MOST_WRITTEN = 32 << 20
_KEPT_STDERR = 1 << 21  # bytes; half of it holds a log line for every move of the longest game
_MOST_MEMORY = 2 << 30
_POLL_SECONDS = 0.02
_POLLS_A_SIZE_CHECK = 5
GAP = "\n[...]\n"  # stands for the middle of a long standard error
# Jupyter sets FORCE_COLOR, and Node then prints its numbers in colour.
_COLOUR_VARIABLES = ("FORCE_COLOR", "CLICOLOR_FORCE", "PYTHON_COLORS")

_ERROR = re.compile(
    r'^  File ".*\n(?:[ \t].*\n)*(\S.*)'  # Python's comes after the traceback
    r"|^(\S.*)\n\s+at "  # Java's and Node's come before it
    r"|^(?=.*(?:\wError\b|\wException\b|Assertion|terminat\w+ (?:called|due|with)))(\S.*)",
    re.MULTILINE,
)

# Children inherit this variable, so it identifies a child that has left the process group.
_MARK = "HEXSTACK_RUN"
_OUR_MARK = uuid.uuid4().hex


_WINDOWS_CRASHES = {
    0xC0000005: "an access violation",
    0xC000001D: "an illegal instruction",
    0xC0000094: "a division by zero",
    0xC00000FD: "a stack overflow",
    0xC0000135: "a missing DLL",
    0xC0000139: "a DLL that is too old",
    0xC0000374: "a corrupted heap",
    0xC0000409: "a buffer overrun or an abort",
}


class Stop(Enum):
    """Why a process did not end by itself."""

    TOO_SLOW = "ran past the time limit"
    TOO_LOUD = "printed more than 1 MB"
    TOO_BIG = "used more than 2 GB of memory"
    TOO_MANY_BYTES = "wrote more than 32 MB to files"


class Command(NamedTuple):
    arguments: list[str] | str  # a str is for the shell
    folder: Path | None = None
    environment: Mapping[str, str] = {}  # added to the inherited variables
    unwanted_variables: str = ""  # a regular expression for those that are not inherited
    is_solution: bool = False  # and so may write only so much to files


class Run(NamedTuple):
    stdout: str
    stderr: str
    status: int
    seconds: float
    stopped: Stop | None = None
    written: Mapping[str, str] = {}  # the files that the process made, if it printed nothing

    @property
    def ending(self) -> str:
        """As in "exited with status 1"."""
        return self.stopped.value if self.stopped else describe_status(self.status)

    @property
    def error(self) -> str:
        """The line of the last error that it reported, as in "ValueError: ...", if there is one."""
        errors = _ERROR.findall(self.stderr)
        return first_lines("".join(errors[-1])) if errors else ""

    @property
    def summary(self) -> str:
        """One line that says why a tool failed."""
        return first_lines(f"{self.stdout}\n{self.stderr}") or f"it {self.ending}"


def first_lines(text: str) -> str:
    """The start of a tool's message, as one line that is safe to print."""
    lines = [line.strip()[:200] for line in text.splitlines() if line.strip()]
    return "".join(filter(str.isprintable, " / ".join(lines[:3])))


def describe_status(status: int) -> str:
    if status < 0:
        return f"was killed by signal {-status} ({signal.strsignal(-status)})"
    if status in _WINDOWS_CRASHES:
        return f"crashed with {_WINDOWS_CRASHES[status]} (status {status})"
    return f"exited with status {status}"


def raise_stack_limit() -> int:
    """Returns the stack size that children will inherit. Setting it in each child is slow."""
    stack = _USUAL_STACK
    # Windows has no such limit, and macOS refuses to set it in the usual builds of Python.
    with suppress(ImportError, AttributeError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_STACK)
        stack = STACK_BYTES if soft == resource.RLIM_INFINITY else min(STACK_BYTES, soft)
        wanted = STACK_BYTES if hard == resource.RLIM_INFINITY else min(STACK_BYTES, hard)
        if stack < wanted:
            resource.setrlimit(resource.RLIMIT_STACK, (wanted, hard))
            stack = wanted
    return stack


def _forbid_error_dialogs() -> None:
    """Windows would keep a crashed program waiting behind one. Children inherit this setting."""
    if sys.platform == "win32":
        dialogs = msvcrt.SEM_NOGPFAULTERRORBOX | msvcrt.SEM_FAILCRITICALERRORS
        msvcrt.SetErrorMode(msvcrt.GetErrorMode() | dialogs)


class _Output(Thread):
    """Reads up to `keep` bytes of a pipe. With `endless` it reads on, and drops the middle."""

    def __init__(self, pipe: IO[bytes] | None, keep: int, endless: bool) -> None:
        super().__init__(daemon=True)
        assert pipe
        self._pipe, self._keep, self._endless = pipe, keep, endless
        self._data = bytearray()
        self.overflowed = False
        self.start()

    def run(self) -> None:
        with self._pipe:
            while data := os.read(self._pipe.fileno(), 1 << 16):
                self._data += data
                if len(self._data) > self._keep:
                    self.overflowed = True
                    if not self._endless:
                        return
                    self._data[self._keep // 2 : -self._keep // 2] = GAP.encode()

    def text(self) -> str:
        return decoded(bytes(self._data).replace(b"\r\n", b"\n"))


def run_once(command: Command, time_limit: float, text: str = "", poll: Poll = None) -> Run:
    mark = f"{_OUR_MARK}-{uuid.uuid4().hex}"
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name not in _COLOUR_VARIABLES and not re.fullmatch(command.unwanted_variables, name)
    }
    program = "the shell" if isinstance(command.arguments, str) else command.arguments[0]
    _forbid_error_dialogs()
    # A file, not a pipe: nothing blocks if the solution never reads it.
    with in_the_temporary_folder(), tempfile.TemporaryFile() as stdin:
        stdin.write(text.encode())
        stdin.seek(0)
        start = time.monotonic()
        with errors_about(f"could not start {program}"):
            process = subprocess.Popen(
                command.arguments,
                shell=isinstance(command.arguments, str),
                cwd=command.folder,
                env={**inherited, **command.environment, _MARK: mark},
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
    waiter = Thread(target=process.wait, daemon=True)
    try:
        if command.is_solution:
            _limit_file_size(process.pid)
        waiter.start()
        stdout = _Output(process.stdout, _MOST_OUTPUT, endless=False)
        stderr = _Output(process.stderr, _KEPT_STDERR, endless=True)
        stopped = _watch(command, process.pid, waiter, stdout, start + time_limit, poll)
        seconds = time.monotonic() - start
    except RuntimeError as error:  # no thread can start
        raise OSError(str(error)) from None
    finally:
        _kill(process)
    for output in (stdout, stderr):
        output.join(_POLL_SECONDS * 5)
        if output.is_alive():
            kill_strays(mark)
            output.join(1)
    if stdout.overflowed:
        stopped = Stop.TOO_LOUD
    elif _has_written_too_much(command):
        stopped = Stop.TOO_MANY_BYTES
    elif not stopped and seconds > time_limit:
        stopped = Stop.TOO_SLOW
    return Run(stdout.text(), stderr.text(), process.wait(), seconds, stopped)


def _watch(
    command: Command, pid: int, waiter: Thread, stdout: _Output, deadline: float, poll: Poll
) -> Stop | None:
    """Wait until the process ends, or say why it must be stopped."""
    polls = 0
    while True:
        waiter.join(_POLL_SECONDS)
        polls += 1
        if not waiter.is_alive():
            return None
        if poll:
            poll()
        if stdout.overflowed:
            return Stop.TOO_LOUD
        if time.monotonic() > deadline:
            return Stop.TOO_SLOW
        if polls % _POLLS_A_SIZE_CHECK == 0:
            if _memory(pid) > _MOST_MEMORY:
                return Stop.TOO_BIG
            if _has_written_too_much(command):
                return Stop.TOO_MANY_BYTES


def _limit_file_size(pid: int) -> None:
    """This works only on Linux. Elsewhere, `_watch` measures the run's folder."""
    with suppress(AttributeError, psutil.Error, OSError, ValueError):
        psutil.Process(pid).rlimit(psutil.RLIMIT_FSIZE, (_MOST_WRITTEN, _MOST_WRITTEN))


def _has_written_too_much(command: Command) -> bool:
    with suppress(OSError):
        if command.is_solution and command.folder:
            return sum(path.lstat().st_size for path in command.folder.rglob("*")) >= _MOST_WRITTEN
    return False


def _family(pid: int) -> list[psutil.Process]:
    try:
        parent = psutil.Process(pid)
        return [parent, *parent.children(recursive=True)]
    except psutil.Error:
        return []


def _memory(pid: int) -> int:
    total = 0
    for member in _family(pid):
        with suppress(psutil.Error):
            total += member.memory_info().rss
    return total


def _kill(process: subprocess.Popen[bytes]) -> None:
    family = _family(process.pid) if process.returncode is None else []
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    for member in family:
        with suppress(psutil.Error):
            member.kill()


def kill_strays(mark: str = _OUR_MARK) -> None:
    """Kill the processes that one run left behind, or by default those of all our runs."""
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError, SystemError):  # the last on macOS
            if process.environ().get(_MARK, "").startswith(mark):
                process.kill()
