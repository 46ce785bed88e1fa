"""Installs the two data folders inside `grader`, so nothing else lands at top level."""

from setuptools import find_packages, setup

DATA = {"grader.exercises": "exercises", "grader.reports": "reports"}

setup(
    packages=[*find_packages(include=["grader", "grader.*"]), *DATA],
    package_dir={"grader": "grader", **DATA},
)
