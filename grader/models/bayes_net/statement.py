"""What a sheet says about a Bayes net and its queries."""

from collections.abc import Iterator
from itertools import product

from grader.engine.expressions import Symbol
from grader.engine.prose import Statement, Table, Text
from grader.models.bayes_net import picture
from grader.models.bayes_net.notation import Notation
from grader.models.bayes_net.spec import BayesNetSpec, Question
from grader.models.bayes_net.variables import Variable


def statement(spec: BayesNetSpec) -> Statement:
    notation, graph = Notation(spec), picture.net(spec)
    asked = [symbol for question in spec.questions for symbol in _asked(notation, question)]
    return Statement(
        [
            Text("From the Bayes net, find {probabilities}.", probabilities=asked)
            .asking("posterior", "joint")
            .stating(Text("The queries: {probabilities}.", probabilities=asked))
        ],
        [_table(spec, notation, variable) for variable in spec.variables],
        list(_conventions(spec)),
        pictures=[graph] if graph else [],
    )


def _asked(notation: Notation, question: Question) -> Iterator[Symbol]:
    for values in product(*question.wanted.values()):
        event = dict(zip(question.wanted, values, strict=True))
        yield notation.probability(event, question.evidence)


def _table(spec: BayesNetSpec, notation: Notation, variable: Variable) -> Table:
    """Of true and false, a table shows only true, as papers do."""
    shown = variable.values[: 1 if variable.is_a_truth else None]
    header = [notation.probability({variable.name: value}) for value in shown]
    rows = [[*parents, *row[: len(shown)]] for parents, row in spec.tables[variable.name].items()]
    title = Text("{name}", name=variable.name)
    if variable.parents:
        title = Text("{name}, given {parents}", name=variable.name, parents=variable.parents)
    return Table(title, [*variable.parents, *header], rows)


def _conventions(spec: BayesNetSpec) -> Iterator[Text]:
    if name := next((each.name for each in spec.variables if each.is_a_truth), None):
        yield Text(
            "In a probability, {name} means that this variable is true (T), and ¬{name} that it "
            "is false (F).",
            name=name,
        )
    yield Text(
        "A joint probability of all the variables is the product of one entry from each table."
    ).examined()
    if any(len(question.relevant) < len(spec.variables) for question in spec.questions):
        yield Text(
            "Leave out each variable that is not in the query and is no ancestor of one that is."
        )
    if spec.method == "elimination":
        yield from _orders(spec)
    elif any(question.hidden for question in spec.questions):
        yield Text(
            "Add up these products over the values of the variables that are not in the query."
        ).examined(Text("Use inference by enumeration."))
    if any(question.evidence for question in spec.questions):
        yield Text("Divide by the probability of the evidence.").examined()


def _orders(spec: BayesNetSpec) -> Iterator[Text]:
    yield Text(
        "To eliminate a variable, multiply the tables and factors that have it, and add up over "
        "its values. This gives the next factor. Do not normalise the factors."
    ).examined(Text("Use variable elimination. Do not normalise the factors."))
    for number, question in enumerate(spec.questions, 1):
        if question.hidden:
            yield Text(
                "In query {number}, eliminate in this order: {variables}.",
                number=number,
                variables=list(question.hidden),
            )
