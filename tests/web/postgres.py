"""A PostgreSQL server of the tests' own, in a temporary folder and on no port.

As a program, it runs the service's tests on that.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import pytest


def programs():
    """Debian keeps them off the PATH."""
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
    return next((Path(each).parent for each in found if each), None)


def require(what, is_there):
    """CI sets REQUIRE_ALL, so that nothing is left out there."""
    if not is_there:
        (pytest.fail if os.environ.get("REQUIRE_ALL") else pytest.skip)(f"{what} is not installed")


def new_folder():
    """Short, since a socket's path may have only about 100 characters."""
    return Path(tempfile.mkdtemp(prefix="pg"))


def url_of(folder, database="postgres"):
    return f"postgresql://tests@{quote(str(folder), safe='')}/{database}"


@contextmanager
def running(folder):
    require("PostgreSQL", programs())
    # PostgreSQL refuses to run as root.
    user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    if user:
        shutil.chown(folder, user)

    def run(program, *arguments):
        command = [programs() / program, "-D", folder / "data", *arguments]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, user=user, cwd=folder)

    run("initdb", "--username=tests", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
    run("pg_ctl", "-w", "-l", folder / "log", "-o", f"-k {folder} -h ''", "start")
    try:
        yield url_of(folder)
    finally:
        run("pg_ctl", "-m", "immediate", "stop")
        shutil.rmtree(folder)


if __name__ == "__main__":
    if programs() or os.environ.get("REQUIRE_ALL"):
        os.environ["TEST_POSTGRES"] = "1"
        sys.exit(pytest.main([str(Path(__file__).parent), *sys.argv[1:]]))
    print("Left out: the service's tests on PostgreSQL, which is not installed.")
