"""Writes a simulated student's work in a random layout of their own."""

from fractions import Fraction

from grader.engine.numbers import Number, spell

TITLES = {
    "epoch": ["epoch", "Epoka", "Эпоха", "EPOCH"],
    "t": ["t", "Step", "Nr", "próbka", "#"],
    "s": ["s", "net", "v", "z", "y_in", "Yin", "wx", "suma", "сумма", "s = Σwx"],
    "y": ["y", "ŷ", "y^", "f(s)", "f(net)", "output", "wyjście", "выход"],
    "e": ["e", "E", "error", "d - y"],
    "target": ["d", "target", "ywzor", "цель"],
    "b": ["b", "w0", "bias", "theta", "смещение"],
}
NEW = ["{}", "{}'", "{}(new)", "New {}", "{}(t+1)", "nowe {}"]
ROMAN = ["I", "II", "III", "IV"]


class Work:
    """A neuron's steps, with the weights before and after each."""

    def __init__(self, spec, answers):
        self.answers, self.samples = answers, spec["samples"]
        self.weights = [f"w{i + 1}" for i in range(len(spec["weights"]))] + ["b"]
        self.results = [name for name in "sye" if f"1.1.{name}" in answers]
        now = dict(zip(self.weights, map(str, [*spec["weights"], spec["bias"]]), strict=True))
        self.steps = []
        for place in dict.fromkeys(id.rpartition(".")[0] for id in answers if id.endswith(".s")):
            after = {name: answers[f"{place}.{name}"] for name in self.weights}
            self.steps.append((*map(int, place.split(".")), now, after))
            now = after


def change(old, new):
    return spell(Number(Fraction(new) - Fraction(old)))


def table(work, rng):
    """Rows of text, and the name of the layout."""
    timing = rng.choice(["after", "changed", "before", "both", "delta", "delta and after"])
    rounds, counted = rng.choice(["column", "first row", "tables", "none"]), rng.random() < 0.6
    title = {name: rng.choice(options) for name, options in TITLES.items()}
    new, comma = rng.choice(NEW), rng.random() < 0.3
    columns = []  # each a title, and a function of the step
    if rounds in ("column", "first row"):
        style = rng.choice([str, lambda n: ROMAN[n - 1], "Epoka {}".format])
        columns.append((title["epoch"], lambda e, t, *_: style(e) * (rounds == "column" or t == 1)))
    if counted:
        columns.append((title["t"], lambda e, t, *_: str(t)))
    if not counted or rng.random() < 0.5:
        for i in range(len(work.weights) - 1):
            columns.append((f"x{i + 1}", lambda e, t, *_, i=i: str(work.samples[t - 1]["x"][i])))
        columns.append((title["target"], lambda e, t, *_: str(work.samples[t - 1]["target"])))

    def weights(pattern, value):
        return [
            (
                pattern.format(title.get(name, name)),
                lambda e, t, old, new, name=name: value(old[name], new[name]),
            )
            for name in work.weights
        ]

    columns += weights("{}", lambda old, _: old) * (timing in ("before", "both"))
    columns += [
        (title[n], lambda e, t, *_, n=n: work.answers[f"{e}.{t}.{n}"]) for n in work.results
    ]
    columns += weights("Δ{}", change) * ("delta" in timing)
    columns += weights(new, lambda _, to: to) * (timing in ("after", "both", "delta and after"))
    columns += weights(new, lambda old, to: to * (old != to)) * (timing == "changed")
    header, is_turned = [name for name, _ in columns], rng.random() < 0.2
    groups = {}
    for step in work.steps:
        cells = [value(*step) for _, value in columns]
        groups.setdefault(step[0] * (rounds == "tables"), [header]).append(
            [c.replace(".", ",") if comma else c for c in cells]
        )
    rows = [["Homework 2, group B"]] * rng.randint(0, 1)
    for epoch, own in groups.items():
        rows += [[f"Epoch {epoch}"]] * bool(epoch) + (
            list(map(list, zip(*own, strict=True))) if is_turned else own
        )
    if timing == "before":
        last = work.steps[-1][3]
        rows.append(
            ["Final weights: " + "; ".join(f"{name} = {value}" for name, value in last.items())]
        )
    return rows, f"{timing}, {rounds}, {'turned, ' * is_turned}{header}"


def lines(work, rng):
    heading = rng.choice(["Epoch {}", "## Epoka {}", "Эпоха {}:", "**Epoch {}**", None])
    mark = rng.choice(["t={}: ", "Step {}: ", "Sample {}\n", "Krok {}. ", ""])
    times, joint = (
        rng.choice(["*", " · ", "∙", "×", " \\cdot "]),
        rng.choice([" → ", "; ", "\n", ", so "]),
    )
    names, as_vector = (
        {name: rng.choice(TITLES[name][:5]) for name in "sy"} | {"e": "e"},
        rng.random() < 0.3,
    )
    text = ["Solution", "We start from the given weights."]
    for epoch, t, old, new in work.steps:
        text += [heading.format(epoch)] if heading and t == 1 else []
        terms = (f"({x}){times}({old[f'w{i}']})" for i, x in enumerate(work.samples[t - 1]["x"], 1))
        results = [
            f"{names[name]} = {work.answers[f'{epoch}.{t}.{name}']}" for name in work.results
        ]
        results[0] = results[0].replace(
            " = ", f" = {' + '.join([old['b'], *terms])}{rng.choice([' ', chr(10)])}= "
        )
        text.append(mark.format(t) + joint.join(results))
        changed = [name for name in work.weights if old[name] != new[name]]
        if as_vector and changed:
            text.append(
                f"w = ({'; '.join(new[name] for name in work.weights[:-1])}), b = {new['b']}"
            )
        else:
            text += [
                f"{n} = {old[n]} + ({change(old[n], new[n])}) = {new[n]}" for n in changed
            ] or ["No change."]
    return "\n".join(text), f"{heading}, {mark}, {joint}"
