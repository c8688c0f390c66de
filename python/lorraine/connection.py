"""A `lorraine serve` process, and JSON-RPC to it."""

import base64
import contextlib
import importlib.metadata
import json
import os
import subprocess
import threading
from pathlib import Path
from typing import Any


class LorraineError(Exception):
    """A call has failed. The text names the cause."""

    def __init__(self, message: str, data: dict[str, Any] | None = None) -> None:
        super().__init__(message)
        data = data or {}
        #: Such as "unmet", "crash" or "bad_file".
        self.kind: str = data.get("kind", "usage")
        #: The programs of which `--program` has to name one, if that is what is wrong.
        self.choices: list[str] = data.get("choices", [])
        #: For a failed step: "actual.png", and perhaps "expected.png" and "difference.png".
        self.pictures: dict[str, bytes] = {
            name: base64.b64decode(png) for name, png in data.get("pictures", {}).items()
        }


def program_path() -> Path:
    """The `lorraine` program: the one that `LORRAINE_PROGRAM` names, or else the wheel's."""
    if chosen := os.environ.get("LORRAINE_PROGRAM"):
        return Path(chosen)
    for file in importlib.metadata.files("lorraine") or []:
        if file.name in ("lorraine", "lorraine.exe"):
            return Path(file.locate()).resolve()
    raise LorraineError("this package came without the program; set LORRAINE_PROGRAM")


class Connection:
    """One server. Calls from several threads take turns."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [program_path(), "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._turn = threading.Lock()

    @property
    def is_open(self) -> bool:
        return self._process.poll() is None

    def call(self, method: str, **params: object) -> Any:
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        reply = json.loads(self._exchange(json.dumps(request).encode() + b"\n"))
        if "error" in reply:
            raise LorraineError(reply["error"]["message"], reply["error"].get("data"))
        return reply["result"]

    def _exchange(self, request: bytes) -> bytes:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        with self._turn:
            try:
                requests.write(request)
                requests.flush()
                if reply := replies.readline():
                    return reply
            except (OSError, ValueError):
                pass
            except BaseException:
                # After Ctrl-C or a test's time-out, the next reply would be this call's.
                self._process.kill()
                self._process.wait()
                raise
        raise LorraineError("this Amiga has been closed", {"kind": "host"})

    def close(self) -> None:
        for pipe in (self._process.stdin, self._process.stdout):
            assert pipe
            with contextlib.suppress(OSError):
                pipe.close()
        self._process.wait()
