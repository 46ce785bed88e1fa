"""The list that accounts for every file of a class, as a table."""

import csv
import io
from collections.abc import Sequence

from grader.cohort.intake import Outcome
from grader.cohort.summaries import FileLine
from grader.engine.prose import Text
from grader.rendering.sheets import as_text_in_spreadsheet
from grader.rendering.writer import Writer

OUTCOMES = {
    Outcome.UNDECIDED: Text("A person decides"),
    Outcome.LEFT_OUT: Text("Left out"),
    Outcome.GIVEN: Text("Taken"),
}


def as_csv(lines: Sequence[FileLine], writer: Writer) -> bytes:
    """Programs may read it too, so the titles and the outcomes are not translated."""
    table = csv.writer(out := io.StringIO())
    table.writerow(["file", "outcome", "students", "why", "problem"])
    for path, outcome, owners, why, problem in lines:
        cells = path, outcome, "; ".join(owners), str(writer.write(why)), problem
        table.writerow(map(as_text_in_spreadsheet, cells))
    return out.getvalue().encode("utf-8-sig", errors="replace")
