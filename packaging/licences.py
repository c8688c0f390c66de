"""Prints the licences of all that is built into Lorraine for a target, each text once."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice|unlicense", re.IGNORECASE)
PREFACE = """Lorraine is built from the crates below, and from Rust's standard library (MIT OR
Apache-2.0). Where a crate brings no text, its licence is the standard one of that name."""


def cargo(*words: str) -> str:
    return subprocess.check_output(["cargo", *words, "--locked"], text=True)


def texts_in(folder: Path) -> list[str]:
    """A crate's licences, and those of its fonts."""
    files = [path for path in folder.iterdir() if LICENCE_FILE.match(path.name)]
    files += [path for name in ["LICENSES/*", "fonts/*.txt"] for path in folder.glob(name)]
    texts = [path.read_text("utf-8", "replace") for path in sorted(files) if path.is_file()]
    return [text.strip() for text in texts]


def main(target: str) -> None:
    manner = ["--edges=normal,no-proc-macro", "--prefix=none", "--package=lorraine"]
    tree = cargo("tree", f"--target={target}", *manner)
    used = {" ".join(line.split()[:2]) for line in tree.splitlines()}
    metadata = json.loads(cargo("metadata", "--format-version=1", f"--filter-platform={target}"))
    owners: defaultdict[str, list[str]] = defaultdict(list)
    print(PREFACE, end="\n\n")
    for crate in metadata["packages"]:
        name = f"{crate['name']} v{crate['version']}"
        if name in used and crate["source"]:
            print(f"{name}: {crate['license']}; {', '.join(crate['authors'])}".rstrip("; "))
            for text in texts_in(Path(crate["manifest_path"]).parent):
                owners[text].append(name)
    for text, names in owners.items():
        print("", "=" * 79, ", ".join(names), "=" * 79, text, sep="\n")


if __name__ == "__main__":
    main(sys.argv[1])
