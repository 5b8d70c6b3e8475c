"""One command, run under its guard."""

import json
import os
import selectors
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

GUARD = Path(__file__).with_name("guard.py")
STDOUT, STDERR, _STATUS = 1, 2, 3


class Process:
    """`locks` are descriptors that stay held until the command is dead, even if we die first."""

    def __init__(
        self,
        command: Sequence[str],
        *,
        cwd: Path,
        env: Mapping[str, str],
        stdin: bytes,
        grace: float,
        locks: Sequence[int],
    ) -> None:
        self.done = False
        self._status = b""
        self._selector = selectors.DefaultSelector()
        their_lifeline, self._lifeline = os.pipe()
        writers = {}
        for stream in (STDOUT, STDERR, _STATUS):
            reader, writers[stream] = os.pipe()
            self._selector.register(reader, selectors.EVENT_READ, stream)
        # A file, not a pipe: a worker that never reads its input must not block us.
        with tempfile.TemporaryFile() as file:
            file.write(stdin)
            file.seek(0)
            ends = (their_lifeline, writers[_STATUS])
            self._guard = subprocess.Popen(
                [sys.executable, "-I", "-S", GUARD, *map(str, ends)],
                stdin=file,
                stdout=writers[STDOUT],
                stderr=writers[STDERR],
                pass_fds=(*ends, *locks),
                start_new_session=True,
            )
        for descriptor in (their_lifeline, *writers.values()):
            os.close(descriptor)
        order = {"command": list(command), "cwd": str(cwd), "env": dict(env), "grace": grace}
        text = json.dumps(order).encode()
        self._send(b"%10d" % len(text) + text)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        os.close(self._lifeline)
        while not self.done:
            self.read(1)
        for key in list(self._selector.get_map().values()):
            os.close(key.fd)
        self._selector.close()

    @property
    def _news(self) -> dict[str, Any]:
        lines = self._status.splitlines()
        return {name: value for line in lines for name, value in json.loads(line).items()}

    @property
    def error(self) -> str | None:
        """Why it could not be started, once `done`."""
        news = self._news
        return None if "pid" in news else str(news.get("error", "its guard process died"))

    @property
    def code(self) -> int:
        """Its exit status, or minus the signal that ended it, once `done`."""
        return int(self._news.get("code", -signal.SIGKILL))

    def stop(self) -> None:
        """TERM now, and KILL after the grace."""
        self._send(b"!")

    def read(self, timeout: float) -> list[tuple[int, bytes]]:
        """What it has printed, by stream. The call that sets `done` returns all that was left."""
        chunks = self._ready(timeout)
        if self.done:
            self._guard.wait()
            if self.error is None and "code" not in self._news:
                with suppress(OSError):  # The guard itself was killed.
                    os.killpg(self._news["pid"], signal.SIGKILL)
            # Bounded, because where orphans cannot be found one may still be writing.
            for _ in range(32):
                chunks += self._ready(0)
        return chunks

    def _ready(self, timeout: float) -> list[tuple[int, bytes]]:
        chunks = []
        for key, _ in self._selector.select(timeout):
            data = os.read(key.fd, 1 << 16)
            if not data:
                self._selector.unregister(key.fd)
                os.close(key.fd)
                self.done = self.done or key.data == _STATUS
            elif key.data == _STATUS:
                self._status += data
            else:
                chunks.append((key.data, data))
        return chunks

    def _send(self, data: bytes) -> None:
        with suppress(BrokenPipeError):
            while data:
                data = data[os.write(self._lifeline, data) :]
