from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def find_trials(apps: Any, editor: Any) -> None:
    """A member without a student id has only ever been one of the staff."""
    sheets = apps.get_model("web", "Sheet").objects.using(editor.connection.alias)
    sheets.filter(member__key=None).exclude(member__role="student").update(is_trial=True)


def find_preview_versions(apps: Any, editor: Any) -> None:
    """All the proposals of one preview are for the same version."""
    jobs = apps.get_model("web", "Job").objects.using(editor.connection.alias)
    proposals = apps.get_model("web", "Proposal").objects.filter(job=OuterRef("pk"))
    jobs.filter(kind="preview").update(version=Subquery(proposals.values("version")[:1]))


class Migration(migrations.Migration):
    dependencies = [("web", "0003_trials_withdrawals_and_uploads")]

    operations = [migrations.RunPython(find_trials), migrations.RunPython(find_preview_versions)]
