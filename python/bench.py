"""The measurements of tools/bench-authors. Each is a median of wall-clock times."""

import statistics
import subprocess
import sys
import timeit
from collections.abc import Callable
from pathlib import Path

import lorraine


def milliseconds(work: Callable[[], object], times: int) -> float:
    return 1000 * statistics.median(timeit.repeat(work, number=1, repeat=times))


def command(times: int, *words: str | Path) -> float:
    line = [lorraine.program_path(), *words]
    return milliseconds(lambda: subprocess.run(line, capture_output=True, check=True), times)


def main(programs: Path) -> None:
    game = programs / "fourfold/Fourfold"
    with lorraine.Amiga(game) as amiga:
        print(f"A call from Python: {milliseconds(amiga.status, 2001):.2f} ms")
    small = command(21, "exec", programs / "hostdrive/Probe", "echo", "hello")
    print(f"exec of a small command: {small:.0f} ms")
    for name, options in [
        ("waits on an A500", "--model a500"),
        ("thinks on an A500", "--model a500 --tooltype PONDER"),
        ("thinks on an A1200 with fast RAM", "--model a1200 --fast 8M --tooltype PONDER"),
    ]:
        words: list[str | Path] = [game, "--headless", "--seconds", "20", *options.split()]
        ratio = command(5, *words, "--check") / command(5, *words)
        print(f"--check while Fourfold {name}: {ratio:.1f} times as long")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
