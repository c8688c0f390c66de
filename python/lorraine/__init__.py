"""Drive an emulated Amiga.

>>> with lorraine.Amiga("Game.lha") as amiga:
...     amiga.play('click text "New game"')
...     print(amiga.text())
"""

from .amiga import Amiga
from .connection import LorraineError, program_path
from .values import Area, Gadget, Menu, Notice, Screen, Status, Text, Window

__all__ = [
    "Amiga",
    "Area",
    "Gadget",
    "LorraineError",
    "Menu",
    "Notice",
    "Screen",
    "Status",
    "Text",
    "Window",
    "program_path",
]
