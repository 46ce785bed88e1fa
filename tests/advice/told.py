"""The advice on a spec, as its author reads it."""

from grader.advice.checking import advice
from grader.advice.warnings import warnings
from grader.advice.wording import worded


def pieces(subject, code, language="en"):
    return [each for each in worded(subject, language, advice) if each.code == code]


def told(subject, code, language="en"):
    return [each.message for each in pieces(subject, code, language)]


def warned(subject, language="en"):
    return [each.message for each in worded(subject, language, warnings)]
