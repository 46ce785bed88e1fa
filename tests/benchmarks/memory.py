"""The memory of a process and its children, on Linux."""

from pathlib import Path


def megabytes(pid):
    """Pages that processes share are counted once. It is 0 where /proc does not tell."""
    own = Path(f"/proc/{pid}")
    try:
        kilobytes = int((own / "smaps_rollup").read_text().partition("Pss:")[2].split()[0])
        children = " ".join(each.read_text() for each in own.glob("task/*/children")).split()
    except (OSError, IndexError):
        return 0
    return kilobytes // 1024 + sum(map(megabytes, children))
