"""Joins the rest of the service through its signals."""

from django.apps import AppConfig


class LtiConfig(AppConfig):
    name = "grader.web.lti"

    def ready(self) -> None:
        from grader.web import marks, privacy
        from grader.web.lti import personal_data, scores

        marks.mark_changed.connect(scores.after_mark)
        marks.terms_changed.connect(scores.after_terms)
        privacy.exporting.connect(personal_data.exported)
        privacy.erasing.connect(personal_data.erase)
