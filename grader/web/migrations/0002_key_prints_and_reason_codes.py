import json
from typing import Any

from django.db import migrations, models


def add_reason_codes(apps: Any, editor: Any) -> None:
    """A stored result has only the words of its reasons, so their kind is not known."""
    for name in ("Submission", "Proposal"):
        rows = apps.get_model("web", name).objects.using(editor.connection.alias)
        for pk in list(rows.exclude(result="").values_list("pk", flat=True)):
            result = json.loads(rows.values_list("result", flat=True).get(pk=pk))
            result["reason_codes"] = ["not_recorded"] * len(result["reasons"])
            rows.filter(pk=pk).update(result=json.dumps(result) + "\n")


class Migration(migrations.Migration):
    dependencies = [("web", "0001_initial")]

    operations = [
        migrations.AddField("sheet", "key_prints", models.TextField(blank=True)),
        migrations.RunPython(add_reason_codes),
    ]
