"""Published networks and learning rules. "After" names the book that an example follows."""

import pytest

import grader
from tests.contract.student import Student
from tests.published.printed import differences, entries
from tests.sheets import exercise, marked, mistakes, values


def network(x, target, first, second, offset="bias", **more):
    layers = [{"weights": weights, offset: offsets} for weights, offsets in (first, second)]
    samples = [{"x": x, "target": target}]
    return exercise({"model": "backprop", "samples": samples, "layers": layers} | more)


def mazur(**more):
    hidden, output = ([[0.15, 0.2], [0.25, 0.3]], 0.35), ([[0.4, 0.45], [0.5, 0.55]], 0.6)
    settings = {"learning_rate": 0.5, "train_bias": False} | more
    return network([0.05, 0.1], [0.01, 0.99], hidden, output, **settings)


def test_mazurs_first_step():
    printed = {
        "1.1.s1_1": "0.3775",
        "1.1.y1": ["0.593269992", "0.596884378"],
        "1.1.s2_1": "1.105905967",
        "1.1.y2": ["0.75136507", "0.772928465"],
        "1.1.loss1": "0.274811083",
        "1.1.loss2": "0.023560026",
        "1.1.loss": "0.298371109",
        "1.1.g2_1_1": "0.082167041",
        "1.1.g1_1_1": "0.000438568",
        "1.1.w2": [["0.35891648", "0.408666186"], ["0.511301270", "0.561370121"]],
        "1.1.w1": [["0.149780716", "0.19956143"], ["0.24975114", "0.29950229"]],
    }
    assert differences(mazur(decimals=8), printed) == []


def test_mazurs_second_loss_came_from_weights_that_were_updated_too_early():
    spec = mazur(decimals=9, epochs=2, ask=["2.1.loss"])
    result = grader.grade(spec, {"2.1.loss": "0.291027924"})
    assert (marked(result, "wrong"), result.marks[0].key[:11]) == (["2.1.loss"], "0.291027773")


def test_hagans_polynomial_network_has_one_slip():
    layers = [
        {"weights": [[-2]], "bias": 1, "activation": "cube"},
        {"weights": [[1]], "bias": -2, "activation": "square"},
    ]
    spec = {"model": "backprop", "samples": [{"x": 1, "target": 0}], "layers": layers}
    names = [
        "s1_1",
        "y1_1",
        "s2_1",
        "y2_1",
        "delta2_1",
        "delta1_1",
        "w1_1_1",
        "b1_1",
        "w2_1_1",
        "b2_1",
    ]
    numbers = [-1, -1, -3, 9, -108, -324, 322, 325, -107, 110]
    printed = {f"1.1.{name}": value for name, value in zip(names, numbers, strict=True)}
    result = grader.grade(exercise(spec, loss="squared"), printed)
    assert mistakes(result) == [("slip", "sign", ["1.1.b2_1"])]


def test_hans_update_goes_uphill():
    hidden, output = ([[0.2, 0.4, -0.5], [-0.3, 0.1, 0.2]], [-0.4, 0.2]), ([[-0.3, -0.2]], 0.1)
    printed = {
        "1.1.s1": ["-0.7", "0.1"],
        "1.1.y1": ["0.332", "0.525"],
        "1.1.s2_1": "-0.105",
        "1.1.y2_1": "0.474",
        "1.1.delta2_1": "0.1311",
        "1.1.delta1": ["-0.0087", "-0.0065"],
        "1.1.w2": ["-0.339", "-0.262"],
        "1.1.w1": [["0.208", "0.4", "-0.492"], ["-0.294", "0.1", "0.206"]],
        "1.1.b2_1": "-0.180",
        "1.1.b1": ["-0.392", "0.206"],
    }
    result = grader.grade(
        network([1, 0, 1], 1, hidden, output, rule="delta", learning_rate=0.9), printed
    )
    assert [(kind, code, len(at)) for kind, code, at in mistakes(result)] == [
        ("misconception", "update_sign", 8),
        ("slip", "unexplained", 1),
    ]
    assert result.mistakes[1].at == ["1.1.b2_1"]


def test_notes_after_negnevitsky_have_four_slips():
    hidden, output = ([[0.5, 0.4], [0.9, 1]], [0.8, -0.1]), ([[-1.2, 1.1]], 0.3)
    spec = network(
        [1, 1], 0, hidden, output, "threshold", rule="delta", learning_rate=0.1, decimals=4
    )
    printed = {
        "1.1.s1": ["0.1", "2.0"],
        "1.1.y1": ["0.5250", "0.8808"],
        "1.1.s2_1": "0.03888",
        "1.1.y2_1": "0.5097",
        "1.1.delta2_1": "-0.1274",
        "1.1.delta1": ["0.0381", "-0.015"],
        "1.1.w1": [["0.50381", "0.40381"], ["0.8985", "0.9985"]],
        "1.1.b1": ["-0.08381", "-0.1015"],
        "1.1.w2": ["-1.206885", "1.11122"],
        "1.1.b2_1": "0.31274",
    }
    found = {at[0]: code for _, code, at in mistakes(grader.grade(spec, printed))}
    assert found.pop("1.1.delta1_2") == "too_coarse"
    assert set(found) == {"1.1.w2_1_1", "1.1.w2_1_2", "1.1.b1_1", "1.1.b1_2"}


def test_threshold_units_whose_printed_sum_has_no_bias():
    layers = [{"weights": [[0.2, 0.7, 0.3], [0.4, 0.6, 0.9]], "threshold": [1.5, 0.8]}]
    spec = {"model": "forward_pass", "samples": [[1, 0, 1]], "layers": layers}
    spec = exercise(spec, activation="unipolar", at_zero="high", compare_threshold=True)
    assert differences(spec, {"sample.1.s1": ["0.5", "1.3"], "sample.1.y1": [0, 1]}) == []


def test_xor_from_threshold_units():
    layers = [
        {"weights": [[1, 1], [1, 1]], "threshold": [0.5, 1.5]},
        {"weights": [[1, -1]], "threshold": 0.5},
    ]
    spec = {"model": "forward_pass", "samples": [[0, 0], [0, 1], [1, 1]], "layers": layers}
    printed = entries("sample.{}.y1_{}", [[0, 0], [1, 0], [1, 1]]) | entries(
        "sample.{}.y2_1", [0, 1, 0]
    )
    assert differences(exercise(spec, activation="unipolar"), printed) == []


def test_hebb_learns_and():
    points = [[-1, -1], [-1, 1], [1, -1], [1, 1]]
    samples = [{"x": x, "target": min(x)} for x in points]
    spec = exercise({"model": "hebb", "samples": samples, "weights": [0, 0], "bias": 0})
    printed = entries("1.{}.w{}", [[1, 1], [2, 0], [1, 1], [2, 2]]) | entries(
        "1.{}.b", [-1, -2, -3, -2]
    )
    assert differences(spec, printed) == []


def test_an_autoassociator_after_hagan():
    spec = {"model": "hopfield", "patterns": [[-1, -1, 1, 1], [1, 1, -1, 1]], "probe": [1, 1, 1, 1]}
    spec = exercise(spec, diagonal="kept", at_zero="high", mode="synchronous", rounds=1)
    printed = {"weights.w": [[2, 2, -2, 0], [2, 2, -2, 0], [-2, -2, 2, 0], [0, 0, 0, 2]]}
    printed |= entries("1.{}.s", [2, 2, -2, 2]) | entries("1.{}.y", [1, 1, -1, 1])
    assert differences(spec, printed) == []


def test_a_hopfield_network_after_fausett():
    spec = {"model": "hopfield", "patterns": [[1, 1, 1, 0]], "probe": [0, 0, 1, 0]}
    printed = {
        "weights.w": [[0, 1, 1, -1], [1, 0, 1, -1], [1, 1, 0, -1], [-1, -1, -1, 0]],
        **{"1.1.s": 1, "1.4.s": -2, "1.3.s": 2, "1.2.s": 2, "final.state": [1, 1, 1, 0]},
    }
    assert differences(exercise(spec, order=[1, 4, 3, 2], external_input=True), printed) == []


def test_a_kohonen_map_after_fausett_has_one_misprint():
    samples = [[1, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1, 1]]
    spec = {
        "model": "kohonen",
        "samples": samples,
        "weights": [[0.2, 0.6, 0.5, 0.9], [0.8, 0.4, 0.7, 0.3]],
    }
    printed = entries(
        "1.{}.d{}", [["1.86", ".98"], [".66", "2.27"], ["1.86", ".67"], [".705", "2.72"]]
    )
    printed |= entries("1.{}.winner", [2, 1, 2, 1])
    printed |= entries("1.2.w{}_{}", [[0.08, 0.24, 0.2, 0.96], [0.92, 0.76, 0.28, 0.12]])
    printed |= entries("1.4.w{}_{}", [[0.032, 0.096, 0.68, 0.984], [0.968, 0.304, 0.112, 0.048]])
    printed |= entries("2.4.w{}_{}", [[0.016, 0.047, 0.63, 0.999], [0.98, 0.36, 0.055, 0.024]])
    settings = {"learning_rate": 0.6, "decay": 0.5, "epochs": 2}
    # It keeps two decimals or three. At three, the cut-off values and the misprint show.
    assert differences(exercise(spec, **settings, decimals=2), printed) == []
    result = grader.grade(exercise(spec, **settings), printed)
    assert [at for _, code, at in mistakes(result) if code != "too_coarse"] == [["2.4.w1_4"]]


def li_hang(**more):
    samples = [{"x": x, "target": d} for x, d in (([3, 3], 1), ([4, 3], 1), ([1, 1], -1))]
    return exercise(
        {"model": "perceptron", "samples": samples, "weights": [0, 0], "bias": 0},
        at_zero="zero",
        **more,
    )


def test_starting_again_after_each_update_after_li_hang():
    picked = [1, 3, 3, 3, 1, 3, 3]
    weights = [[3, 3, 1], [2, 2, 0], [1, 1, -1], [0, 0, -2], [3, 3, -1], [2, 2, -2], [1, 1, -3]]
    printed = {
        f"{epoch}.{t}.{name}": value
        for epoch, (t, row) in enumerate(zip(picked, weights, strict=True), 1)
        for name, value in zip(("w1", "w2", "b"), row, strict=True)
    }
    assert differences(li_hang(order="restart"), printed | {"8.stop": "yes"}) == []


def test_a_listed_order_after_li_hang():
    spec = li_hang(order=[1, 3, 3, 3, 2, 3, 3, 3, 1, 3, 3], epochs=1)
    assert differences(spec, {"final.w": [2, 1], "final.b": -5}) == []


THREE_CLASSES = {
    "model": "multiclass_perceptron",
    "samples": [{"x": [k - 2, k - 2], "target": k} for k in (1, 2, 3)],
    "weights": [[0, 0]] * 3,
    "bias": [0] * 3,
}


def test_three_classes_after_tou_and_gonzalez():
    d = [[[0, 0, 0], [1, -1, -1], [-2, 2, 0]], [[2, -1, -5], [0, -1, -1], [-3, 0, 2]]]
    printed = entries("{}.{}.d{}", [*d, [[1, 0, -6], [-1, 0, -2], [None] * 3]])
    for place, rows in {
        "1.1": [[-1, -1, 1], [1, 1, -1], [1, 1, -1]],
        "1.2": [[-1, -1, 0], [1, 1, 0], [1, 1, -2]],
        "1.3": [[-1, -1, 0], [0, 0, -1], [2, 2, -1]],
        "2.2": [[-1, -1, -1], [0, 0, 0], [2, 2, -2]],
    }.items():
        printed |= entries(place + ".w{}_{}", [row[:2] for row in rows])
        printed |= entries(place + ".b{}", [row[2] for row in rows])
    assert differences(exercise(THREE_CLASSES), printed) == []


def test_a_students_final_weights_come_from_punishing_every_rival():
    spec = exercise(THREE_CLASSES)
    (rule,) = (rule for rule in spec.wrong_rules if rule.code == "every_rival_punished")
    answers = Student(spec, rules=(rule,)).work().answers
    assert [int(value) for id, value in answers.items() if "final" in id] == [
        -2,
        -2,
        -2,
        0,
        0,
        0,
        2,
        2,
        -2,
    ]


def test_robbins_monro_finds_a_root():
    spec = {
        "model": "stochastic_approximation",
        "samples": [{"x": [1], "target": 10}],
        "weights": [20],
    }
    assert differences(exercise(spec, gain=0.5, epochs=2), {"1.1.w1": 15, "2.1.w1": 12.5}) == []


@pytest.mark.parametrize(
    ("targets", "shares"), [([1, 0, 0], ["1", "0.5", "1/3"]), ([0, 0, 1], ["0", "0", "1/3"])]
)
def test_robbins_monro_keeps_a_running_mean(targets, shares):
    samples = [{"x": [1], "target": target} for target in targets]
    key = values(
        exercise({"model": "stochastic_approximation", "samples": samples, "weights": [7]})
    )
    assert [key[f"1.{t}.w1"] for t in (1, 2, 3)] == shares


def moves(*rows):
    return [dict(zip(("state", "action", "reward", "next"), row, strict=True)) for row in rows]


def test_q_learning_with_a_rate():
    spec = {"model": "q_learning", "moves": moves([0, "right", -0.1, 1], [1, "right", 1, 2])}
    assert (
        differences(
            exercise(spec, learning_rate=0.1, discount=0.9), entries("1.{}.q", [-0.01, 0.1])
        )
        == []
    )


def test_q_learning_in_six_rooms():
    doors = {0: [4], 1: [3, 5], 2: [3], 3: [1, 2, 4], 4: [0, 3, 5]}
    spec = {
        "model": "q_learning",
        "actions": doors,
        "terminal": [5],
        "discount": 0.8,
        "decimals": 0,
    }
    first = exercise(spec, moves=moves([1, 5, 100, 5], [3, 1, 0, 1]))
    assert differences(first, entries("1.{}.q", [100, 80])) == []
    every = moves(
        *([room, door, 100 * (door == 5), door] for room in doors for door in doors[room])
    )
    converged = entries("3.{}.q", [80, 64, 100, 64, 80, 51, 80, 64, 64, 100])
    assert differences(exercise(spec, moves=every, epochs=3), converged) == []
