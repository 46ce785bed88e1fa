import pytest

import grader
from tests.sheets import lecture


@pytest.fixture
def graded(tmp_path):
    def grade(content, name="work.csv", exercise=None):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return grader.grade(exercise or lecture(), tmp_path / name)

    return grade
