"""A generation of a genetic algorithm, against numpy and published examples."""

import numpy as np
import pytest
from scipy.stats import rankdata

import grader
from tests.models.checks import Solved, best
from tests.published.printed import differences, entries
from tests.sheets import exercise, key, marked, values

FUNCTIONS = {
    "x^2 + 1": lambda x, bits: x**2 + 1,
    "40 + 2x - abs(x - 9)": lambda x, bits: 40 + 2 * x - abs(x - 9),
    "3*ones + 2*a - e + 1": lambda x, bits: 3 * bits.sum(axis=1) + 2 * bits[:, 0] - bits[:, 4] + 1,
}
SQUARES = {
    "model": "genetic",
    "population": ["01101", "11000", "01000", "10011"],
    "fitness": "x*x",
    "parents": [1, 2, 2, 4],
    "cuts": [4, 2],
}
FURTHER_SPECS = [SQUARES | {"interval": [-1, 2], "wheel": "rank", "elite": 1}]


def random_spec(draw, scale):
    count, fitness = 4 * scale, draw.of(*FUNCTIONS)
    selection = draw.of(
        {"spins": [draw.whole(1, 999) / 1000 + 0.0004 for _ in range(count)]},
        {"spins": [draw.whole(1, 99) + 0.03 for _ in range(count)], "shares": "percent"},
        {"tournaments": [draw.rng.sample(range(1, count + 1), 2) for _ in range(count)]},
        {"parents": [draw.whole(1, count) for _ in range(count)]},
    )
    return selection | {
        "population": [f"{draw.whole(3, 31):05b}" for _ in range(count)],
        "fitness": fitness,
        "interval": draw.of(None, [-2, 60]) if "x" in fitness else None,
        "cuts": [draw.of([0], [1], [2], [3], [1, 3], [1, 2, 4]) for _ in range(count // 2)],
        "mutations": [{"child": draw.whole(1, count), "bit": draw.whole(1, 5)}] * draw.of(0, 1),
        "count_from": draw.of("left", "right"),
        "wheel": None if "tournaments" in selection else draw.of("fitness", "fitness", "rank"),
        "elite": draw.of(0, 0, 1, 2),
        "ties": draw.of("any", "first", "last"),
    }


def expect_fitness(solved, word, bits, kept=()):
    x = np.interp(bits @ [16, 8, 4, 2, 1], [0, 31], solved.spec.get("interval", [0, 31]))
    fitness = FUNCTIONS[solved.spec["fitness"]](x, bits)
    solved.expect(word + ".{}.f", fitness)
    solved.expect(word + ".mean", np.mean([*fitness, *kept]))
    return fitness


@pytest.mark.parametrize("seed", range(30))
def test_genetic(seed):
    solved = Solved("genetic", seed)
    spec = solved.spec
    bits = np.array([list(each) for each in spec["population"]], int)
    fitness = expect_fitness(solved, "old", bits)
    sizes = rankdata(fitness.round(9)) if spec.get("wheel") == "rank" else fitness
    shares = sizes / sizes.sum() * (100 if "shares" in spec else 1)
    if "spins" in spec:
        solved.expect("wheel.{}.q", shares.cumsum())
        parents = np.searchsorted(shares.cumsum(), spec["spins"])
    elif "tournaments" in spec:
        groups = np.array(spec["tournaments"]) - 1
        parents = [best(fitness[group], group)[-(spec["ties"] == "last")] for group in groups]
    else:
        solved.expect("wheel.{}.expected", shares * len(bits))
        parents = np.array(spec["parents"]) - 1
    children, is_from_left = bits[parents], spec["count_from"] == "left"
    for pair, cuts in zip(children.reshape(-1, 2, 5), spec["cuts"], strict=True):
        for cut in filter(None, cuts):
            tail = np.s_[cut:] if is_from_left else np.s_[-cut:]
            pair[:, tail] = pair[::-1, tail].copy()
    solved.expect("new.{}.child", children @ [10_000, 1000, 100, 10, 1])
    for each in spec["mutations"]:
        children[each["child"] - 1, each["bit"] - 1 if is_from_left else -each["bit"]] ^= 1
    expect_fitness(solved, "new", children, np.sort(fitness)[::-1][: spec["elite"]])


def test_a_generation_of_squares_after_goldberg():
    printed = entries("old.{}.f", ["169", "576", "64", "361"]) | {"old.total": "1170"}
    printed |= entries("new.{}.child", ["01100", "11001", "11011", "10000"])
    printed |= entries("new.{}.f", ["144", "625", "729", "256"])
    printed |= entries("wheel.{}.p", ["14.4", "49.2", "5.5", "30.9"])
    assert differences(exercise(SQUARES, shares="percent", decimals=1), printed) == []
    assert differences(exercise(SQUARES, decimals=0), {"old.mean": "293", "new.mean": "439"}) == []


def test_a_roulette_wheel_after_negnevitsky():
    population = ["1100", "0100", "0001", "1110", "0111", "1001"]
    spec = {"model": "genetic", "population": population, "fitness": "15*x-x*x"}
    printed = entries("old.{}.x", [12, 4, 1, 14, 7, 9]) | {"old.total": "218"}
    printed |= entries("old.{}.f", [36, 44, 14, 14, 56, 54])
    printed |= entries("wheel.{}.p", ["16.5", "20.2", "6.4", "6.4", "25.7", "24.8"])
    assert differences(exercise(spec, shares="percent", decimals=1), printed) == []


def test_the_work_goes_on_from_a_miscopied_child():
    squares = exercise(SQUARES, significant=3)
    slipped = {"new.2.child": "11000", "new.2.x": 24, "new.2.f": 576}
    result = grader.grade(squares, key(squares) | slipped | {"new.total": 1705, "new.mean": 426})
    assert marked(result, "wrong") == ["new.2.child"]


@pytest.mark.parametrize("written", ["25", "-1", "0.5", "110011", "1e25"])
def test_what_is_no_chromosome_is_one_wrong_value(written):
    squares = exercise(SQUARES)
    result = grader.grade(squares, key(squares) | {"new.2.child": written})
    assert marked(result, "wrong") == ["new.2.child"]


def test_either_of_two_equally_fit_individuals_may_be_kept():
    twins = exercise(SQUARES, fitness="ones", elite=1)
    for number in "14":
        assert grader.grade(twins, key(twins) | {"old.elite": number}).score == 1
    assert marked(grader.grade(twins, key(twins) | {"old.elite": "2"}), "wrong")[0] == "old.elite"


def test_the_shares_follow_a_wrong_rank():
    ranked = exercise(SQUARES, wheel="rank")
    slipped = {"wheel.1.rank": 3, "wheel.1.p": 0.3, "wheel.1.expected": 1.2}
    assert marked(grader.grade(ranked, key(ranked) | slipped), "wrong") == ["wheel.1.rank"]


def test_a_child_is_printed_with_its_leading_zero():
    assert "After crossover: 01100" in grader.render(grader.solve(exercise(SQUARES)), "text")


def test_the_children_of_a_pair_may_stand_in_either_order():
    squares = exercise(SQUARES)
    first = {"new.1.child": "11001", "new.1.x": 25, "new.1.f": 625}
    second = {"new.2.child": "01100", "new.2.x": 12, "new.2.f": 144}
    result = grader.grade(squares, key(squares) | first | second)
    assert (result.score, result.status) == (1, "graded")
    twice = key(squares) | first | {"new.total": 2235, "new.mean": 558.75}
    assert marked(grader.grade(squares, twice), "wrong") == ["new.2.child"]


def test_the_other_order_is_one_slip_where_a_child_mutates():
    mutating = exercise(SQUARES, mutations=[{"child": 1, "bit": 1}], ask=["child", "mutated"])
    exchanged = {"new.1.child": "11001", "new.1.mutated": "01001", "new.2.child": "01100"}
    assert marked(grader.grade(mutating, key(mutating) | exchanged), "wrong") == ["new.1.child"]


def test_a_uniform_crossover_exchanges_the_genes_at_the_ones_of_its_mask():
    found = values(exercise(SQUARES, parents=[2, 4], cuts=None, masks=["01001"]))
    assert (found["new.1.child"], found["new.2.child"]) == ("10001", "11010")


def test_without_a_wheel_the_fitness_may_be_negative():
    found = values(exercise(SQUARES, fitness="x - 10", wheel="none"))
    assert (found["old.3.f"], found["new.total"]) == ("-2", "40")
    assert not any(id.startswith("wheel") for id in found)


def test_the_children_alone_may_be_asked():
    children = exercise(SQUARES, ask=["child"])
    result = grader.grade(children, key(children))
    assert (result.score, result.status) == (1, "graded")


def test_a_spin_on_a_boundary_selects_the_earlier_individual():
    given = {"fitness": None, "fitness_values": [1, 3, 4, 2], "parents": None, "cuts": None}
    found = values(exercise(SQUARES | given, spins=[0, 0.4, 0.41, 1]))
    assert [found[f"selection.{k}.parent"] for k in range(1, 5)] == ["1", "2", "3", "4"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"population": ["011", "1100"]}, "differ in length"),
        ({"population": ["0 1", "11"]}, "digits with nothing between"),
        ({"fitness": None}, "the fitness is missing"),
        ({"fitness": "x +"}, "this is no formula"),
        ({"fitness": "y + 1"}, "'y' is not known"),
        ({"fitness": "open(x)"}, "cannot be worked out"),
        ({"fitness": "x - 10"}, "a fitness of 0 or more"),
        ({"fitness": "x^x^x"}, "beyond 10"),
        ({"parents": [1, 2, 2, 5]}, "from 1 to 4"),
        ({"parents": None, "spins": [10, 20, 30, 40]}, "shares: percent"),
        ({"elite": 4}, "fewer than the 4 individuals"),
        ({"parents": None, "tournaments": [[1, 2]] * 4, "wheel": "rank"}, "no roulette wheel"),
        ({"cuts": [4]}, "they take 2 parents, but 4 are selected"),
        ({"cuts": None, "masks": ["01001", "012"]}, "write 5 bits"),
        ({"parents": None, "spins": [0.5] * 4, "wheel": "none"}, "need a roulette wheel"),
        ({"cuts": [4, 5]}, "below the length, 5"),
        ({"mutations": [{"child": 5, "bit": 1}]}, "gives 4 children of 5 bits"),
    ],
)
def test_a_flawed_spec_is_refused(changes, message):
    with pytest.raises(grader.InputError, match=message):
        exercise(SQUARES, **changes)


@pytest.mark.parametrize("child", ["0110|0", "0 1 1 0 0"])
def test_a_child_may_show_its_cut_or_have_spaces(child):
    own = exercise(
        {"model": "genetic"}, population=["01101", "11000"], fitness="x^2", parents=[1, 2], cuts=[4]
    )
    result = grader.grade(own, key(own) | {"new.1.child": child})
    assert (result.status, result.score) == ("graded", 1)
