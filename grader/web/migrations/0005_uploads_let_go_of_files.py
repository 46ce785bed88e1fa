from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("web", "0004_find_trials_and_preview_versions")]

    operations = [
        migrations.RenameField("submission", "once", "idempotency_key"),
        migrations.AddField("submission", "group_key", models.CharField(blank=True, max_length=64)),
        migrations.AddField(
            "submission",
            "upload",
            models.ForeignKey("web.job", models.SET_NULL, null=True, related_name="submissions"),
        ),
        migrations.AddField("sheet", "course_language", models.CharField(blank=True, max_length=2)),
        migrations.CreateModel(
            "ZipPart",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("data", models.BinaryField()),
                ("job", models.ForeignKey("web.job", models.CASCADE, related_name="zip_parts")),
            ],
        ),
    ]
