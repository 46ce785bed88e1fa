"""The language that a spec names, found even in a file that is not valid YAML."""

import os
import re
from pathlib import Path

from grader.errors import InputError
from grader.formats import LANGUAGES
from grader.specs.files import read_text
from grader.specs.loading import bundled

_KEY = re.compile(rf"""(?:^|[{{,])\s*["']?language["']?\s*:\s*["']?({"|".join(LANGUAGES)})\b""")


def language_of(source: str | None) -> str | None:
    """That of a file or a bundled exercise, if it can be read and names one."""
    file = Path(source) if source and os.path.isfile(source) else bundled().get(source or "")
    try:
        return language_in(read_text(file, str(source))) if file else None
    except InputError:
        return None


def language_in(text: str) -> str | None:
    """An exam's own key comes before its tasks' keys, because it stands further left."""
    lines = (line for line in text.splitlines() if not line.lstrip().startswith("#"))
    keys = [key for line in lines if (key := _KEY.search(line))]
    return min(keys, key=lambda key: key.start(1))[1] if keys else None
