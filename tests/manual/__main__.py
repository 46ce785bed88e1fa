"""Rewrites the generated sections of the manual, and starts a page for each new model.

Name some models to leave the pages of the others alone.
"""

import sys

from grader.models import BUNDLED
from tests.manual.pages import stale_pages
from tests.sheets import ROOT

for path, text in stale_pages(sys.argv[1:] or BUNDLED).items():
    path.write_text(text, encoding="utf-8", newline="\n")
    print(f"Wrote {path.relative_to(ROOT)}")
