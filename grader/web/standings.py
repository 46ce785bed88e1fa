"""The former name of `class_results`, until `views/reports.py` imports that."""

from grader.web.class_results import example_of, members_of, report_of, worths_in

__all__ = ["example_of", "members_of", "report_of", "worths_in"]
