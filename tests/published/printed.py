"""Marking numbers as a book, an answer key or a student printed them."""

import numpy as np

import grader
from tests.sheets import marked


def entries(pattern, texts):
    """`pattern` has a {} for each index of the nested list, counted from 1. None is not printed."""
    texts = np.array(texts, object)
    ids = (pattern.format(*(i + 1 for i in index)) for index in np.ndindex(texts.shape))
    return {id: text for id, text in zip(ids, texts.flat, strict=True) if text is not None}


def faults(exercise, printed):
    """The printed values that are not accepted. Each must have found its place and been read."""
    result = grader.grade(exercise, printed)
    assert {mark.id for mark in result.marks if mark.text} >= set(printed) & set(exercise.key.by_id)
    assert (result.sheet.review_reasons, marked(result, "unreadable")) == ([], [])
    return marked(result, "wrong")


def differences(exercise, printed):
    """Those that do not agree with the key."""
    assert set(result := grader.grade(exercise, printed).sheet.answers) <= set(exercise.key.by_id)
    assert len(result) >= len(printed)
    return faults(exercise, printed) + marked(grader.grade(exercise, printed), "follow_through")
