"""Marking, and reading a file in other ways, stop at a counted effort."""

import grader
from grader import settling
from grader.engine import reasons
from grader.reading.opened import Files, open_all
from grader.reading.work import reader_of
from tests.reading.large import by_id, hand_in
from tests.sheets import ANSWERS, lecture


def marked(files):
    """The result, and how many times the files were read."""
    read, readings = reader_of(lecture(), Files(open_all(files.items(), "pl")), "pl"), []
    result = settling.settled(lecture(), lambda forced: readings.append(forced) or read(forced))
    return result, len(readings)


def test_work_that_goes_far_past_the_key_is_left_to_a_person():
    result = grader.grade(lecture(), by_id(400))
    assert (result.score, list(result.review_reasons)) == (None, [reasons.FAR_TOO_MANY_ROUNDS])
    assert grader.grade(lecture(), by_id(200)).path is not None


def test_a_larger_file_is_read_in_fewer_ways():
    small, large = (marked(hand_in("csv, small tables", count))[1] for count in (5, 150))
    assert (small > 5, large < 3) == (True, True)


def test_a_mark_does_not_stand_while_a_way_to_read_the_file_is_untried(monkeypatch):
    right = (ANSWERS / "right.csv").read_text().replace(",s,", ",net,")
    files = {"a.csv": right.replace("1,1,8,", "1,1,9,").encode()}
    assert marked(files)[0].status == "graded"
    monkeypatch.setattr(settling, "MOST_EFFORT", 0)
    assert list(marked(files)[0].review_reasons) == [reasons.TOO_MANY_WAYS]
