"""Times Open edX's problem engine, with the hard-coded grader as the author's script.

It runs in that package's environment.
"""

import gettext
import inspect
import json
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import django
from django.conf import settings

from tests.benchmarks import baseline

PROBLEM = """<problem><script type="loncapa/python"><![CDATA[
{grader}
def check(expect, answers):
    verdicts = hard_coded_grade({samples}, {weights}, dict(zip({ids}, answers)))
    return {{"input_list": [{{"ok": ok, "msg": ""}} for _, ok in verdicts]}}
]]></script><customresponse cfn="check">{fields}</customresponse></problem>"""
NAMES = ("s", "y", "w1", "w2", "b")
IDS = [f"{epoch}.{t}.{name}" for epoch in (1, 2) for t in (1, 2, 3, 4) for name in NAMES]


def grade(samples, weights, answers):
    """The problem is built for each submission, as the platform builds it for each request."""
    from xblocks_contrib.problem.capa.capa_problem import LoncapaProblem, LoncapaSystem

    text = PROBLEM.format(
        grader=inspect.getsource(baseline),
        samples=samples,
        weights=weights,
        ids=IDS,
        fields="<textline/>" * len(IDS),
    )
    unused = dict.fromkeys(inspect.signature(LoncapaSystem).parameters)
    needed = {
        "can_execute_unsafe_code": lambda: True,  # in this process: a jail would only be slower
        "get_python_lib_zip": lambda: None,
        "resources_fs": SimpleNamespace(root_path=str(Path(__file__).parent)),
        "i18n": gettext.NullTranslations(),
    }
    block = SimpleNamespace(display_name="", data="", location="", max_attempts=None)
    system = LoncapaSystem(**unused | needed)
    problem = LoncapaProblem(text, "p", system, block, seed=1, extract_tree=False)
    marks = problem.grade_answers({f"p_2_{n}": answers[id] for n, id in enumerate(IDS, 1)})
    return [marks.is_correct(field) for field in marks]


if __name__ == "__main__":
    settings.configure(STATIC_URL="/", FEATURES={}, ENABLE_CODEJAIL_REST_SERVICE=False)
    django.setup()
    work = json.load(sys.stdin)
    grade(*work[0])
    began = time.process_time()
    right = [sum(grade(*each)) for each in work]
    print(json.dumps([time.process_time() - began, right]))
