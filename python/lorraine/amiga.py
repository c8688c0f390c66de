"""An Amiga to drive."""

import os
from base64 import b64decode, b64encode
from collections.abc import Iterable
from typing import Literal, Self

from .connection import Connection
from .values import Area, Notice, Screen, Status, Text

Word = str | os.PathLike[str]
Switch = Literal["up", "down", "left", "right", "fire", "fire2"]


def quoted(text: str) -> str:
    """A text as a step has to spell it."""
    escapes = {ord("\\"): "\\\\", ord('"'): '\\"'}
    controls = {code: f"\\x{code:02x}" for code in [*range(32), *range(127, 160)]}
    return f'"{text.translate(escapes | controls)}"'


class Amiga:
    """An emulated Amiga, made from the words of `lorraine run`.

    Time passes for it only within the methods that run it, and the same calls give the same
    results on every computer. A method that fails raises `LorraineError`.
    """

    def __init__(self, *args: Word, drives: int = 0) -> None:
        self._server = Connection()
        try:
            self._server.call("open", args=[os.fspath(word) for word in args], drives=drives)
        except BaseException:
            self._server.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_open(self) -> bool:
        return self._server.is_open

    def close(self) -> None:
        """Switches off, and completes the files that options such as `--audio` asked for."""
        try:
            if self.is_open:
                self._server.call("close")
        finally:
            self._server.close()

    def _act(self, method: str, **params: object) -> Status:
        return Status(**self._server.call(method, **params))

    # Steps

    def play(self, steps: str) -> Status:
        """Plays steps of the script language, one on each line."""
        return self._act("play", steps=steps)

    def wait_for_text(self, text: str) -> Status:
        return self.play(f"wait text {quoted(text)}")

    def click(self, place: str | tuple[int, int]) -> Status:
        """Clicks on a text, or on a pixel of a screenshot."""
        words = f"text {quoted(place)}" if isinstance(place, str) else f"{place[0]:d} {place[1]:d}"
        return self.play(f"click {words}")

    def click_gadget(self, label: str) -> Status:
        return self.play(f"click gadget {quoted(label)}")

    def menu(self, *names: str) -> Status:
        """Picks an item, given its menu's title and its own, and perhaps a subitem."""
        return self.play(" ".join(["menu", *map(quoted, names)]))

    def type(self, text: str) -> Status:
        return self.play(f"type {quoted(text)}")

    # Time and raw input

    def run_frames(self, frames: int) -> Status:
        return self._act("run", frames=frames)

    def run_for(self, seconds: float) -> Status:
        return self._act("run", seconds=seconds)

    def set_key(self, name: str, down: bool) -> Status:
        return self._act("key", key=name, down=down)

    def roll_mouse(self, right: int, down: int) -> Status:
        return self._act("mouse", right=right, down=down)

    def set_mouse_button(self, button: Literal["left", "right", "middle"], down: bool) -> Status:
        return self._act("button", button=button, down=down)

    def set_joystick(self, port: int, *closed: Switch) -> Status:
        """Closes these switches of the joystick in port 1 or 2, and opens the others."""
        return self._act("joystick", port=port, switches=closed)

    def give_input(self, text: str = "", *, end: bool = False) -> Status:
        """Adds to the program's standard input, which until this is called is empty."""
        return self._act("input", text=text, end=end)

    def insert_disk(self, drive: int, image: Word) -> Status:
        return self._act("insert", drive=drive, path=os.fspath(image))

    def eject_disk(self, drive: int) -> Status:
        return self._act("eject", drive=drive)

    def reset(self) -> Status:
        return self._act("reset")

    # Looking

    def status(self) -> Status:
        return self._act("status")

    def screenshot(self) -> bytes:
        """The last whole frame, as a PNG."""
        return b64decode(self._server.call("screenshot")["png"])

    def save_screenshot(self, path: Word) -> None:
        self._server.call("screenshot", path=os.fspath(path))

    def pixels(self, points: Iterable[tuple[int, int]]) -> list[tuple[int, int, int] | None]:
        """The red, green and blue at some pixels of a screenshot. Outside it there is None."""
        return [rgb and tuple(rgb) for rgb in self._server.call("pixels", points=list(points))]

    def text(self) -> str:
        """The text on the screen that is drawn in a font of the system."""
        return str(self._server.call("text"))

    def texts(self) -> list[Text]:
        """The same text by text, each with its place."""
        return [Text(it["text"], Area(*it["area"])) for it in self._server.call("texts")]

    def screens(self) -> list[Screen]:
        """Intuition's screens, the front one first, with their windows, gadgets and menus."""
        return [Screen.from_json(screen) for screen in self._server.call("screens")]

    def tasks(self) -> str:
        """Where each task is, and what it waits for."""
        return str(self._server.call("tasks"))

    def read_memory(self, place: int | str, length: int, *, offset: int = 0) -> bytes:
        """Bytes at an address, or at a symbol of the program."""
        symbol, address = (place, offset) if isinstance(place, str) else (None, place + offset)
        return b64decode(self._server.call("memory", symbol=symbol, address=address, length=length))

    def symbols(self) -> dict[str, int]:
        """The program's symbols with their addresses, once it has been loaded."""
        return dict(self._server.call("symbols"))

    def read_file(self, path: str) -> bytes | None:
        """A file of the host drive with the Amiga's changes, if there is one."""
        content = self._server.call("file", path=path)
        return None if content is None else b64decode(content)

    # What has come out since the last call

    def take_output(self) -> str:
        return str(self._server.call("output"))

    def take_serial(self) -> bytes:
        return str(self._server.call("serial")).encode("latin-1")

    def take_audio(self) -> bytes:
        """The sound, as a WAV."""
        return b64decode(self._server.call("audio"))

    def take_notices(self) -> list[Notice]:
        return [Notice(**notice) for notice in self._server.call("notices")]

    # States

    def save_state(self) -> bytes:
        return b64decode(self._server.call("save_state"))

    def load_state(self, state: bytes) -> Status:
        return self._act("load_state", state=b64encode(state).decode())
