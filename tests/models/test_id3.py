"""ID3, against scikit-learn's mutual information."""

import numpy as np
from scipy import stats
from sklearn.metrics import mutual_info_score

from tests.models.checks import Solved, best, seeds
from tests.models.drawn import bundled_spec

# These show the letters and ids that no bundled exercise does.
FURTHER_SPECS = [bundled_spec("id3/root") | {"criterion": "gain_ratio"}]


def random_spec(draw, scale):
    return draw.table(10 * scale, 3) | {"criterion": draw.of("gain", "gain_ratio")}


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
