"""The service's commands. Django is imported only once one of them runs."""

import os
import time
from importlib.util import find_spec
from pathlib import Path

import click

from grader.errors import InputError, Problem, quoted
from grader.web import environment

data_option = click.option(
    "--data",
    metavar="DIR",
    envvar="GRADER_DATA",
    default=environment.DEFAULT_DATA,
    show_default=True,
    help="The folder of the SQLite database. With DATABASE_URL, PostgreSQL is used instead.",
)


def start(data: str, *, must_exist: bool = False) -> None:
    if not all(map(find_spec, ("django", "lti_tool", "ninja", "waitress"))):
        cause = 'the service needs its extra; in Tracegrade\'s folder, run: pip install ".[server]"'
        raise InputError(Problem("grader", 1, cause))
    os.environ["GRADER_DATA"] = str(Path(data).absolute())
    is_there = environment.database_url() or os.path.exists(Path(data) / environment.DATABASE_FILE)
    if must_exist and not is_there:
        raise InputError(Problem(data, 1, "there is no data here; give its folder with --data"))
    from grader.web import installation

    installation.start()


def link(name: str, secret: str, origin: str = "http://127.0.0.1:8000") -> str:
    from grader.web.addresses import path_of

    return (environment.public_url() or origin) + path_of(name, secret)


@click.command(epilog="Example: grader serve --demo")
@data_option
@click.option(
    "--port", type=click.IntRange(0, 65535), envvar="GRADER_PORT", default=8000, show_default=True
)
@click.option("--host", envvar="GRADER_HOST", default="127.0.0.1", show_default=True)
@click.option(
    "--processes", type=click.IntRange(1, 64), envvar="GRADER_PROCESSES", help="Default: up to 2."
)
@click.option("--worker/--no-worker", default=True, help="Whether to run long jobs too.")
@click.option("--demo", is_flag=True, help="Add a simulated course to look around in.")
def serve(data: str, port: int, host: str, processes: int | None, worker: bool, demo: bool) -> None:
    """Run the service, until Ctrl-C."""
    start(data)
    from grader.jobs.workers import cores
    from grader.web import accounts, serving
    from grader.web.demo import simulated_course

    listener, first = serving.listening(host, port), accounts.first_instructor()
    own = "127.0.0.1" if host in ("0.0.0.0", "::", "::1") else host
    origin = f"http://{own}:{listener.getsockname()[1]}"
    lines = [f"Tracegrade is at {environment.public_url() or origin} (Ctrl-C stops it)"]
    if not first.has_usable_password():
        secret = accounts.invite(first)
        lines.append(
            f"Create the first instructor (this works once): {link('invitation', secret, origin)}"
        )
    if demo:
        lines.append(
            f"Be a simulated student: {link('join', simulated_course(first).link, origin)}"
        )
    click.echo("\n".join(lines))
    serving.serve(listener, processes or min(2, cores()), with_worker=worker)


@click.command(epilog="Example: grader worker")
@data_option
def worker(data: str) -> None:
    """Run long jobs: printing, class uploads, regrades, and scores for an LMS."""
    start(data)
    from grader.web.worker import work

    work()


@click.command(epilog="Example: grader token --name marking-script")
@data_option
@click.option("--name", default="command line", help="How the account's page lists it.")
def token(data: str, name: str) -> None:
    """Print a new API token for the first instructor, who is created if need be."""
    start(data)
    from grader.web import accounts

    click.echo(accounts.new_token(accounts.first_instructor(), name[:200]))


@click.command(name="reset-password", epilog="Example: grader reset-password instructor")
@click.argument("login")
@data_option
def reset_password(login: str, data: str) -> None:
    """Print a link that sets a staff member's password, and works once."""
    start(data, must_exist=True)
    from grader.web import accounts
    from grader.web.models import User

    if (user := User.objects.filter(login=login.casefold()).first()) is None:
        raise InputError(Problem(data, 1, f"nobody has the login {quoted(login)}"))
    accounts.forget_attempts(login.casefold())
    click.echo(link("invitation", accounts.invite(user)))


@click.command(epilog="Example: grader backup monday.sqlite3")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), required=False)
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="As FILE.")
@data_option
def backup(file: Path | None, output: Path | None, data: str) -> None:
    """Write all the data to a new file, while the service runs."""
    start(data, must_exist=True)
    from grader.web import backups

    backups.back_up(target := file or output or _dated("tracegrade"))
    click.echo(f"Wrote {target}.")


@click.command(epilog="Example: grader restore monday.sqlite3")
@click.argument("file", type=click.Path(path_type=Path))
@data_option
def restore(file: Path, data: str) -> None:
    """Replace all the data with a backup's, while the service runs.

    What is replaced is first backed up beside FILE.
    """
    start(data)
    from grader.web import backups

    backups.check(file)
    if backups.has_data():
        backups.back_up(before := file.parent / _dated("before-restore"))
        click.echo(f"The data as it was is in {before}.")
    backups.restore(file)
    click.echo(f"Restored {file}. Everyone has to sign in again.")


@click.command(
    name="move-to-postgres",
    epilog="Example: DATABASE_URL=postgresql:///tracegrade grader move-to-postgres",
)
@data_option
def move_to_postgres(data: str) -> None:
    """Copy the SQLite data, whole, into the empty database at DATABASE_URL."""
    if not environment.database_url():
        raise click.UsageError("set DATABASE_URL to the PostgreSQL database")
    start(data)
    from grader.web import backups

    backups.check(source := Path(data) / environment.DATABASE_FILE)
    if backups.has_data():
        raise InputError(Problem("DATABASE_URL", 1, "this database has courses; use an empty one"))
    backups.restore(source)
    click.echo(f"Copied. {source} is unchanged; start the service with DATABASE_URL set.")


def _dated(stem: str) -> Path:
    return Path(f"{stem}-{time.strftime('%Y%m%d-%H%M%S')}.sqlite3")


COMMANDS = (serve, worker, token, reset_password, backup, restore, move_to_postgres)
