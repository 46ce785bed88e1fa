"""Where a command's documents go, and in which format."""

import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from grader.errors import InputError, Message, Problem
from grader.formats import LANGUAGES, SUFFIXES

_FORMATS = {suffix: name for name, suffix in SUFFIXES.items()} | {
    ".htm": "html",
    ".yml": "yaml",
    ".jsonl": "json",
    ".markdown": "md",
}


class OutputPath(click.Path):
    """A path, where "-" is standard output and a closing slash makes a folder."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if str(value).endswith(("/", os.sep)):
            with suppress(OSError):  # writing there will say why
                Path(value).mkdir(parents=True, exist_ok=True)
        return None if value == "-" else Path(value)


output_option = click.option(
    "-o", "--output", type=OutputPath(), help="Write here, not to standard output."
)
language_option = click.option(
    "--lang", type=click.Choice(LANGUAGES), help="Default: the spec's language."
)


def chosen_format(format: str | None, output: Path | None, formats: Sequence[str]) -> str:
    """The format that was named, or the output's extension, or else the first."""
    if format or output is None or not output.suffix:
        return format or formats[0]
    if (implied := _FORMATS.get(output.suffix.lower())) not in formats:
        known = ", ".join(SUFFIXES[name] for name in formats)
        raise click.UsageError(f"cannot write {output.suffix} files here; use one of: {known}")
    return str(implied)


def emit(text: str | bytes, output: Path | None, inputs: Iterable[str] = ()) -> None:
    """Write UTF-8 with LF, whatever the platform and locale. A failed write replaces nothing."""
    # Without its mark, Excel takes a CSV file for one in the local encoding.
    is_csv = output is not None and output.suffix.lower() == ".csv"
    encoding = "utf-8-sig" if is_csv else "utf-8"
    data = text if isinstance(text, bytes) else text.encode(encoding, errors="replace")
    if isinstance(text, bytes) and output is None and sys.stdout.isatty():
        raise click.UsageError("this format is not text; give -o a file to write it to")
    try:
        if output is None:
            sys.stdout.flush()
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
        elif output.exists() and any(os.path.exists(f) and output.samefile(f) for f in inputs):
            raise _refusal(output, "this is also an input; give -o another name")
        else:
            _write(data, output)
    except BrokenPipeError:
        raise
    except PermissionError as error:
        cause = "it cannot be written; if Excel or another program has it open, close it there"
        raise _refusal(output, cause) from error
    except OSError as error:
        cause = f"it cannot be written ({error.strerror}); give -o another path"
        raise _refusal(output, cause) from error


def _write(data: bytes, output: Path) -> None:
    if output.exists() and not output.is_file():
        output.write_bytes(data)  # a device or a pipe is written to, never replaced
        return
    output.parent.mkdir(parents=True, exist_ok=True)
    target = output.resolve()
    draft = target.parent / f".{os.getpid()}.tmp"
    try:
        draft.write_bytes(data)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def complain(problems: Iterable[Problem], spec: str | None = None) -> None:
    """Print them in the language of --lang, or of the command's spec, or of their own file."""
    options = click.get_current_context().params
    for problem in problems:
        if isinstance(problem.message, Message):
            from grader.rendering.problems import shown
            from grader.specs.languages import language_of

            language = options.get("lang") or language_of(spec or options.get("spec"))
            message = shown(problem.message, language or language_of(problem.source) or "en")
            problem = problem._replace(message=message)
        click.echo(str(problem), err=True)


def complain_of_bad_input(command: click.Command) -> None:
    """Make it and its subcommands print an InputError, while their options are still at hand."""
    for subcommand in command.commands.values() if isinstance(command, click.Group) else ():
        complain_of_bad_input(subcommand)
    run = command.callback

    def run_or_complain(**options: Any) -> Any:
        try:
            return run and run(**options)
        except InputError as error:
            complain(error.problems)
            raise click.exceptions.Exit(1) from error

    command.callback = run_or_complain


def _refusal(output: Path | None, cause: str) -> InputError:
    return InputError(Problem(str(output or "standard output"), 1, cause))
