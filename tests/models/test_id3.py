"""ID3, against scikit-learn's mutual information."""

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import mutual_info_score

import grader
from tests.models.checks import Solved, best, seeds
from tests.models.drawn import bundled_spec
from tests.published.printed import differences, faults
from tests.sheets import exercise, marked, values

# These show the letters and ids that no bundled exercise does.
FURTHER_SPECS = [bundled_spec("id3/root") | {"criterion": "gain_ratio"}]
FURTHER_SPECS += [bundled_spec("id3/loan") | {"classify": [["low", "small", "steady"]]}]


def random_spec(draw, scale):
    table = draw.table(10 * scale, 3)
    case = [draw.of(*table["rows"])[j] for j in range(3)]
    return table | {"criterion": draw.of("gain", "gain_ratio"), "classify": draw.of(None, [case])}


@seeds
def test_id3(seed):
    key = Solved("id3", seed)
    table = np.array(key.spec["rows"])
    waiting, node = [table], 0
    while waiting:
        rows, node, merits = waiting.pop(0), node + 1, {}
        for j in range(3):
            gain = mutual_info_score(rows[:, j], rows[:, -1]) / np.log(2)
            key.expect(f"{node}.{j + 1}.gain", gain)
            if spread := stats.entropy(np.unique(rows[:, j], return_counts=True)[1], base=2):
                merits[j] = gain / spread if key.spec["criterion"] == "gain_ratio" else gain
        j = int(key[f"{node}.feature"][1:])
        assert j in best(list(merits.values()), merits)
        for part in (rows[rows[:, j] == value] for value in dict.fromkeys(table[:, j])):
            if len(set(part[:, -1])) > 1 and len(np.unique(part[:, :-1], axis=0)) > 1:
                waiting.append(part)
    assert key[f"{node}.stop"] == "yes"


def test_a_case_goes_down_to_a_leaf_or_stops_where_no_branch_has_its_value():
    rows = ["a x P", "a x P", "a y Q", "b x Q", "b z Q", "b z Q", "b x Q", "b x Q"]
    spec = {"model": "id3", "columns": ["F", "G", "C"], "rows": [row.split() for row in rows]}
    found = values(exercise(spec, classify=[["a", "y"], ["a", "z"], ["b", "x"]]))
    assert [found["1.feature"], found["2.feature"]] == ["F", "G"]
    assert [found[f"classify.{case}.class"] for case in (1, 2, 3)] == ["Q", "P", "Q"]


def test_a_case_is_decided_by_the_students_own_tree():
    root = exercise(bundled_spec("id3/root"), classify=[["wet", "near"]])
    answers = values(root)
    assert answers["classify.1.class"] == "bus"
    result = grader.grade(root, answers | {"1.feature": "Distance", "classify.1.class": "bike"})
    assert marked(result, "wrong") == ["1.feature"]


def test_a_misspelt_case_is_refused():
    with pytest.raises(grader.InputError, match="did you mean 'near'"):
        exercise(bundled_spec("id3/root"), classify=[["wet", "naer"]])


def test_the_gain_ratio_after_quinlan():
    """The split information is right where it is calculated, and misprinted in the division."""
    plays = {"overcast": "yyyy", "rain": "yyynn", "sunny": "yynnn"}
    rows = [[outlook, play] for outlook, own in plays.items() for play in own]
    spec = exercise(
        {"model": "id3"}, columns=["Outlook", "Play"], rows=rows, criterion="gain_ratio"
    )
    printed = {"1.entropy": "0.940", "1.1.gain": "0.246"}
    printed |= {"1.1.split_info": "1.577", "1.1.ratio": "0.156"}
    assert differences(spec, printed) == []
    assert faults(spec, printed | {"1.1.split_info": "1.557"}) == ["1.1.split_info"]
