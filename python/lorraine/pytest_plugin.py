"""The fixture `amiga`. A test that fails leaves each Amiga's pictures and state, and names them."""

import re
import shutil
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack
from pathlib import Path

import pytest

from .amiga import Amiga, Word
from .connection import LorraineError

AMIGAS = pytest.StashKey[list[Amiga]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("lorraine").addoption(
        "--amiga-results",
        default="amitest-results",
        metavar="DIR",
        help="where the pictures of failed Amiga tests go (default: %(default)s)",
    )


@pytest.fixture
def amiga(request: pytest.FixtureRequest) -> Iterator[Callable[..., Amiga]]:
    """Starts Amigas from the words of `lorraine run`, and closes them after the test."""
    started = request.node.stash.setdefault(AMIGAS, [])
    with ExitStack() as stack:

        def start(*args: Word, drives: int = 0) -> Amiga:
            machine = stack.enter_context(Amiga(*args, drives=drives))
            started.append(machine)
            return machine

        yield start


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if AMIGAS in item.stash and call.when != "teardown":
        folder = folder_for(item)
        # What an earlier failure left would mislead.
        shutil.rmtree(folder, ignore_errors=True)
        if report.failed:
            error = call.excinfo and call.excinfo.value
            files = dict(error.pictures) if isinstance(error, LorraineError) else {}
            lines = gather([it for it in item.stash[AMIGAS] if it.is_open], files)
            folder.mkdir(parents=True, exist_ok=True)
            for name, content in files.items():
                (folder / name).write_bytes(content)
                lines.append(f"see {folder / name}")
            report.sections.append(("Amiga", "\n".join(lines)))
    return report


def folder_for(item: pytest.Item) -> Path:
    name = re.sub(r"\W", "-", item.name)[:40]
    results = item.config.invocation_params.dir / item.config.getoption("amiga_results")
    return Path(results) / f"{name}-{zlib.crc32(item.nodeid.encode()):08x}"


def gather(amigas: list[Amiga], files: dict[str, bytes]) -> list[str]:
    """Adds each Amiga's screen and state to `files`, and gives what there is to say of them."""
    lines = []
    for number, machine in enumerate(amigas, 1):
        suffix = f"-{number}" if len(amigas) > 1 else ""
        files[f"screen{suffix}.png"] = machine.screenshot()
        files[f"failure{suffix}.state"] = machine.save_state()
        status = machine.status()
        lines.append(f"at {status.seconds:.2f} s on {status.machine}, the screen reads:")
        lines += [f"  | {line}" for line in machine.text().splitlines()]
        lines += [f"{it.level}: {it.text}" for it in machine.take_notices() if it.level != "note"]
    return lines
