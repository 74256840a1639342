#!/usr/bin/env python3
"""Check the links of the README and the docs, and run their commands in one empty folder.

The programs that the pages name must be on the PATH. A block's fence says how it is run:

    sh            each command must succeed
    python        the block must succeed
    sh long       servers and long runs: they are started, must go on running, and are ended
    sh elsewhere  not run, since it needs the checkout or another machine
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# The README comes first, since it trains the run that the other pages use.
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
SECONDS_TO_START = 3


def prose(page: Path) -> str:
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Path) -> Iterator[str]:
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"{page.name}: the link {link} leads nowhere"


def run(command: list[str], folder: str) -> None:
    print(f"$ {command[-1]}", flush=True)
    subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, check=True)


def end(process: subprocess.Popen[bytes]) -> None:
    # Not SIGINT, which a shell's background jobs ignore.
    process.terminate()
    process.wait()


def run_together(lines: list[str], folder: str) -> None:
    with ExitStack() as running:
        for line in lines:
            print(f"$ {line} &", flush=True)
            command = shlex.split(line, comments=True)
            process = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL)
            running.callback(end, process)
            time.sleep(SECONDS_TO_START)
            if process.poll() is not None:
                raise subprocess.CalledProcessError(process.returncode, line)


def run_block(fence: str, text: str, folder: str, python: str) -> None:
    lines = text.replace("\\\n", "").splitlines()
    match fence:
        case "sh":
            for line in lines:
                run(["sh", "-c", line], folder)
        case "sh long":
            run_together(lines, folder)
        case "python":
            run([python, "-c", text], folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--python", default=sys.executable, help="one with the package outflank")
    parser.add_argument("--links-only", action="store_true")
    options = parser.parse_args()

    if problems := [problem for page in PAGES for problem in broken_links(page)]:
        parser.exit(1, "".join(f"error: {problem}\n" for problem in problems))
    if options.links_only:
        return
    python = os.path.abspath(options.python)
    with tempfile.TemporaryDirectory() as folder:
        for page in PAGES:
            try:
                for fence, text in BLOCK.findall(page.read_text(encoding="utf-8")):
                    run_block(fence, text, folder, python)
            except (OSError, subprocess.CalledProcessError) as error:
                parser.exit(1, f"error: {page.name}: {error}\n")


if __name__ == "__main__":
    main()
