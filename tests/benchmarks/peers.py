"""Times other graders on the perceptron's sheets, each in the environment where it is installed."""

import json
import sys
from typing import NamedTuple

from tests.benchmarks.baseline import hard_coded_grade
from tests.benchmarks.timing import run


class Peer(NamedTuple):
    name: str
    module: str
    option: str
    requirements: str


PEERS = (
    Peer("math-verify", "math_verify", "math_verify", "math-verify==0.9.0"),
    Peer("Open edX", "xblocks_contrib", "open_edx", "xblocks-contrib==1.0.7 'setuptools<81'"),
)


def flag(peer):
    return "--" + peer.option.replace("_", "-")


def add_options(parser):
    for peer in PEERS:
        told = f"a Python that has {peer.requirements}"
        parser.add_argument(flag(peer), metavar="PYTHON", default=sys.executable, help=told)


def is_installed(peer, python):
    probe = f"import importlib.util as u; print(u.find_spec({peer.module!r}) is not None)"
    return run("-c", probe, python=python).strip() == b"True"


def rate(peer, python, work):
    """`work` has the hard-coded grader's arguments for each sheet. The peer must agree with it."""
    driver = f"tests.benchmarks.with_{peer.option}"
    spent, right = json.loads(run("-m", driver, python=python, stdin=json.dumps(work).encode()))
    assert right == [sum(ok for _, ok in hard_coded_grade(*each)) for each in work]
    return len(work) / spent
