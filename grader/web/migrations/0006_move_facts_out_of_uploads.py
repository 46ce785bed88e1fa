import json
from collections import defaultdict
from hashlib import sha256
from typing import Any

from django.db import migrations


def rows_of(apps: Any, editor: Any, name: str) -> Any:
    return apps.get_model("web", name).objects.using(editor.connection.alias)


def keep_languages(apps: Any, editor: Any) -> None:
    issued = rows_of(apps, editor, "Sheet").filter(version__isnull=False)
    for id, language in rows_of(apps, editor, "Course").values_list("pk", "language"):
        issued.filter(assignment__course=id).update(course_language=language)


def move_waiting_zips(apps: Any, editor: Any) -> None:
    for job in rows_of(apps, editor, "Job").exclude(source=b"").only("source").iterator(1):
        rows_of(apps, editor, "ZipPart").create(job_id=job.pk, data=job.source)


def let_go_of_applied_files(apps: Any, editor: Any) -> None:
    """Submissions get their upload and their group. An open preview has to be updated."""
    works, submissions = rows_of(apps, editor, "UploadedWork"), rows_of(apps, editor, "Submission")
    owners, keys = defaultdict(list), defaultdict(list)
    for job, member, state, plan in works.values_list("job", "member", "state", "plan"):
        key, _, files, *_ = json.loads(plan)
        for id, _ in files:
            owners[id].append(member)
        if state == "applied":
            keys[job, str(files)].append(key)
    for (job, files), own in keys.items():
        group_key = sha256(files.encode()).hexdigest() if len(own) > 1 else ""
        submissions.filter(idempotency_key__in=own).update(upload=job, group_key=group_key)
    works.delete()
    for row in rows_of(apps, editor, "UploadedFile").exclude(decision="null").defer("data"):
        bundle, _, *rest = json.loads(row.decision)
        chosen, is_left_out, is_applied = json.loads(row.choice) or ([], False, False)
        row.decision = json.dumps([bundle, owners[row.pk], *rest])
        row.choice = json.dumps([chosen, is_left_out])
        if is_applied:
            row.data, row.signs, row.outcome = b"", "", "applied"
        row.save()


class Migration(migrations.Migration):
    dependencies = [("web", "0005_uploads_let_go_of_files")]

    operations = [
        migrations.RunPython(keep_languages),
        migrations.RunPython(move_waiting_zips),
        migrations.RunPython(let_go_of_applied_files),
    ]
