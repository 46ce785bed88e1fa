"""A folder that the first release marked still opens whole.

`released_class.zip` has a simulated class, and the folder that `grader grade` made of it at commit
3e521a8. Its overrides.yaml was filled in, and the same command was run again. Never make it anew.
"""

import zipfile
from pathlib import Path

import yaml

from tests.cohort.classroom import read_csv, run

COMMAND = "grade homework.yaml submissions.zip --gradebook Grades.csv -o marked"


def test_every_override_of_the_first_release_is_still_in_force(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with zipfile.ZipFile(Path(__file__).with_name("released_class.zip")) as archive:
        archive.extractall()
    before = [row[4] for row in read_csv("marked/Grades.csv")[1:]]
    assert before[:7] == ["10.00", "7.65", "6.50", "10.00", "9.00", "10.00", "7.00"]
    assert before[7:] == ["3.00", "8.00", "4.00", "2.00", "", "5.50"]
    entries = yaml.safe_load(Path("marked/overrides.yaml").read_bytes())
    del entries["s20 page1.jpg"]  # it was never filled in
    copies = {path: path.read_bytes() for path in Path("marked/review").glob("*/[12]-*")}
    for _ in range(2):
        told = run(*COMMAND.split()).stdout
        after = [row[4] for row in read_csv("marked/Grades.csv")[1:]]
        # The second student's score is the accepted automatic one, so it follows the scoring.
        assert (after[:1], bool(after[1]), after[2:]) == (before[:1], True, before[2:])
        assert "Write one value." in read_csv("marked/Grades.csv")[2][9]
        assert ("were not used" in told, "was edited" in told) == (False, False)
        assert "work has changed" not in Path("marked/report.html").read_text("utf-8")
    now = yaml.safe_load(Path("marked/overrides.yaml").read_bytes())
    assert {name: now[name] for name in entries} == entries
    assert copies == {path: path.read_bytes() for path in copies}
    left_out = [row[0] for row in read_csv("marked/file-list.csv") if row[1] == "left_out"]
    assert [Path(path).name for path in left_out] == ["draft.json", "notes.txt", "second.json"]
