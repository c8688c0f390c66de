"""What an Amiga tells of itself."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Self


class Area(NamedTuple):
    """A rectangle of a screenshot."""

    x: int
    y: int
    width: int
    height: int

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2


@dataclass(frozen=True)
class Status:
    machine: str
    #: The emulated time since power-on.
    seconds: float
    #: The program's return code, once it has ended.
    exit_code: int | None


@dataclass(frozen=True)
class Notice:
    level: Literal["note", "warning", "failure"]
    text: str


@dataclass(frozen=True)
class Text:
    text: str
    area: Area


@dataclass(frozen=True)
class Gadget:
    #: "button", "slider", "string", "custom", "close", "depth", "zoom", "size" or "drag".
    kind: str
    id: int
    label: str | None
    #: What has been typed into a string gadget.
    text: str | None
    #: None unless its screen is the one that shows.
    area: Area | None
    is_enabled: bool
    is_selected: bool

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        fields["area"] = fields["area"] and Area(*fields["area"])
        return cls(**fields)


@dataclass(frozen=True)
class Menu:
    """A menu, an item or a subitem."""

    label: str | None
    is_enabled: bool
    is_checked: bool
    items: list["Menu"]

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        fields["items"] = [cls.from_json(item) for item in fields["items"]]
        return cls(**fields)


@dataclass(frozen=True)
class Window:
    title: str | None
    area: Area | None
    is_active: bool
    gadgets: list[Gadget]
    menus: list[Menu]

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        return cls(
            title=fields["title"],
            area=fields["area"] and Area(*fields["area"]),
            is_active=fields["is_active"],
            gadgets=[Gadget.from_json(gadget) for gadget in fields["gadgets"]],
            menus=[Menu.from_json(menu) for menu in fields["menus"]],
        )


@dataclass(frozen=True)
class Screen:
    title: str | None
    #: In its own pixels.
    size: tuple[int, int]
    windows: list[Window]

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        windows = [Window.from_json(window) for window in fields["windows"]]
        return cls(fields["title"], tuple(fields["size"]), windows)
