"""Whether this process could store a submission now."""

from pathlib import Path
from tempfile import TemporaryFile

from django.db import Error as DatabaseError, connection

_PROBE = bytes(500_000)  # more than a typed submission takes


def obstacle() -> str | None:
    """What would make storing it fail, if anything."""
    if not _takes_a_file(None):
        return "the temporary folder, where uploads wait, is read-only or full"
    is_local = connection.vendor == "sqlite"
    if is_local and not _takes_a_file(Path(connection.settings_dict["NAME"]).parent):
        return "the data folder is read-only or full"
    try:
        with connection.cursor() as cursor:
            # It changes nothing, but a database that is read-only refuses it.
            cursor.execute("UPDATE web_secret SET value = value WHERE id < 0")
    except DatabaseError:
        return "the database does not answer, or is read-only"
    return None


def _takes_a_file(folder: Path | None) -> bool:
    try:
        with TemporaryFile(dir=folder) as file:
            file.write(_PROBE)
    except OSError:
        return False
    return True
