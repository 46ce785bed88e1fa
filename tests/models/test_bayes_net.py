"""Bayes nets, against the whole joint distribution in numpy and a published example."""

import math

import numpy as np
import pytest

import grader
from tests.models.checks import Solved, number
from tests.published.printed import differences
from tests.sheets import exercise, values

ALARM = {
    "model": "bayes_net",
    "variables": [
        {"name": "B", "p": 0.001},
        {"name": "E", "p": 0.002},
        {"name": "A", "parents": ["B", "E"], "p": [0.95, 0.94, 0.29, 0.001]},
        {"name": "J", "parents": ["A"], "p": [0.9, 0.05]},
        {"name": "M", "parents": ["A"], "p_given": {"false": 0.01, "true": 0.7}},
    ],
    "queries": [{"of": "B", "given": {"J": True, "M": True}}],
}


def random_spec(draw, scale):
    def tenths(count):
        cuts = [0, *sorted(draw.rng.sample(range(1, 10), count - 1)), 10]
        return [int(share) / 10 for share in np.diff(cuts)]

    variables = []
    for name in "ABCD":
        own = draw.of(["T", "F"], ["T", "F"], ["1", "2", "3"], [f"low {name}", f"высокий {name}"])
        parents = draw.rng.sample(variables, min(len(variables), draw.whole(1, 2)))
        rows = [tenths(len(own)) for _ in range(math.prod(len(p["values"]) for p in parents))]
        variables.append(
            {"name": name, "values": own, "parents": [p["name"] for p in parents], "p": rows}
        )
    method, queries = draw.of("enumeration", "elimination"), []
    for _ in range(scale):
        first, second = draw.rng.sample(variables[:3], 2)
        last, other = ({v["name"]: draw.of(*v["values"])} for v in (variables[3], second))
        event = {first["name"]: draw.of(*first["values"])}
        of, given = draw.of(
            (first["name"], last), (first["name"], last | other), (event, last), (event | last, {})
        )
        order = draw.rng.sample("ABC", 3) * (method == "elimination")
        queries.append({"of": of, "given": given, "order": order})
    return {"variables": variables, "queries": queries, "method": method}


@pytest.mark.parametrize("seed", range(30))
def test_bayes_net(seed):
    solved = Solved("bayes_net", seed)
    variables, (query,) = solved.spec["variables"], solved.spec["queries"]
    domains = {each["name"]: each["values"] for each in variables}
    scopes = ["".join([*each["parents"], each["name"]]) for each in variables]
    tables = [
        np.reshape(each["p"], [len(domains[name]) for name in scope])
        for each, scope in zip(variables, scopes, strict=True)
    ]
    joint = np.einsum(",".join(scopes) + "->ABCD", *tables)

    def probability(event):
        index = [own.index(event[n]) if n in event else slice(None) for n, own in domains.items()]
        return joint[tuple(index)].sum()

    of, given = query["of"], query["given"]
    events = [{of: value} for value in domains[of]] if isinstance(of, str) else [of]
    expected = [probability(event | given) / probability(given) for event in events]
    solved.expect("posterior1_{}" if given else "joint1_{}", expected)
    if given:
        solved.expect("evidence1", probability(given))


@pytest.mark.parametrize("method", ["enumeration", "elimination"])
def test_the_burglar_alarm_after_russell_and_norvig(method):
    printed = {"joint1_1": "0.00059224", "joint1_2": "0.0014919", "posterior1_1": "0.284"}
    assert differences(exercise(ALARM, method=method), printed) == []


def test_variables_that_sum_to_one_are_left_out():
    found = values(exercise(ALARM, queries=[{"of": {"A": "T"}}]))
    assert list(found) == ["term1_1", "term1_2", "term1_3", "term1_4", "joint1_1"]
    assert number(found["joint1_1"]) == pytest.approx(0.002516442)


def test_variants_keep_each_sum():
    example = exercise(ALARM, variants={"seed": "s"})
    for spec in (grader.variant(example, student).spec for student in "abc"):
        assert {sum(row) for table in spec.tables.values() for row in table.values()} == {1}
        assert spec.tables != example.spec.tables


def with_variable(**keys):
    return {"variables": [*ALARM["variables"], {"name": "X"} | keys]}


def with_query(**keys):
    return {"queries": [{"of": "B"} | keys]}


def test_a_query_that_is_too_large_to_enumerate_may_still_be_eliminated():
    chain = [{"name": f"X{i}", "parents": [f"X{i - 1}"], "p": [0.9, 0.2]} for i in range(1, 25)]
    spec = ALARM | {"variables": [{"name": "X0", "p": 0.5}, *chain], "queries": [{"of": "X24"}]}
    with pytest.raises(grader.InputError, match="more than 1,024 products"):
        exercise(spec)
    found = values(exercise(spec, method="elimination"))
    assert number(found["joint1_1"]) == pytest.approx(2 / 3, abs=1e-3)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (with_variable(), "one of 'p' and 'p_given'"),
        (with_variable(p=[0.5, 0.6]), "add up to 1.1"),
        (with_variable(p=0.5, values=["a", "b", "c"]), "has 3 values"),
        (with_variable(p=0.5, parents=["A"]), "give 2, one for each"),
        (with_variable(p=[0.5, 0.5], parents=["Q"]), "there is no variable 'Q'"),
        (with_variable(p=[0.5, 0.5], parents=["X"]), "cycle, X → X"),
        (with_variable(p_given={"T": 0.5}, parents=["A"]), "the row 'F' is missing"),
        (with_variable(p_given={"T": 0.5}, parents=["A", "B"]), "as in 'T, T'"),
        (with_query(given={"J": "maybe"}), "'maybe' is no value"),
        (with_query(given={"B": "T"}), "both asked for and given"),
        (with_query(order=["A"]), "only with method: elimination"),
        (with_variable(p=0) | with_query(given={"X": "T"}), "has the probability 0"),
    ],
)
def test_a_flawed_spec_is_refused(changes, message):
    with pytest.raises(grader.InputError, match=message):
        exercise(ALARM, **changes)
