"""`solve --watch`: writes the solution again whenever its spec is saved."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import click

from grader.cli.output import complain
from grader.errors import InputError

INTERVAL = 0.2  # seconds; polling works on every platform and on network drives


def keep_drawing(spec: str, output: Path | None, draw: Callable[[], None]) -> None:
    """Runs until Ctrl-C. A spec with errors leaves the last good solution in place."""
    if output is None:
        raise click.UsageError("--watch needs -o FILE, to write the solution to")
    if not os.path.isfile(spec):
        raise click.UsageError(f"--watch needs a spec file, and {spec} is none")
    with suppress(KeyboardInterrupt):
        click.echo(f"Watching {spec}. Press Ctrl-C to stop.", err=True)
        drawn = _stamp(spec)
        while True:
            try:
                draw()
                click.echo(f"{time.strftime('%H:%M:%S')} wrote {output}", err=True)
            except InputError as error:
                complain(error.problems)
            drawn = _next_stamp(spec, drawn)


def _next_stamp(spec: str, drawn: object) -> object:
    """Waits for a change that has come to rest: editors save in steps, or by renaming."""
    before = drawn
    while True:
        time.sleep(INTERVAL)
        now = _stamp(spec)
        if now == before != drawn:
            return now
        before = now


def _stamp(spec: str) -> object:
    try:
        status = Path(spec).stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
