import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("web", "0002_key_prints_and_reason_codes"),
    ]

    operations = [
        migrations.CreateModel(
            name="UploadedFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("path", models.TextField()),
                ("data", models.BinaryField()),
                ("signs", models.TextField()),
                ("choice", models.TextField(default="null")),
                ("decision", models.TextField(default="null")),
                ("outcome", models.CharField(blank=True, max_length=12)),
            ],
        ),
        migrations.CreateModel(
            name="UploadedWork",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("status", models.CharField(max_length=8)),
                ("score", models.FloatField(null=True)),
                ("result", models.TextField()),
                ("summary", models.TextField()),
                ("basis", models.CharField(max_length=64)),
                ("plan", models.TextField()),
                ("state", models.CharField(max_length=12)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="sheet",
            name="one_sheet",
        ),
        migrations.AddField(
            model_name="job",
            name="version",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="web.version",
            ),
        ),
        migrations.AddField(
            model_name="job",
            name="worksheet",
            field=models.BinaryField(default=b""),
        ),
        migrations.AddField(
            model_name="sheet",
            name="is_trial",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="submission",
            name="intake_reasons",
            field=models.TextField(default="[]"),
        ),
        migrations.AddField(
            model_name="submission",
            name="is_withdrawn",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="submission",
            name="variant",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.CharField(
                choices=[
                    ("pack", "Pack"),
                    ("class_upload", "Class Upload"),
                    ("apply_upload", "Apply Upload"),
                    ("preview", "Preview"),
                    ("regrade", "Regrade"),
                ],
                max_length=12,
            ),
        ),
        migrations.AddConstraint(
            model_name="sheet",
            constraint=models.UniqueConstraint(
                fields=("assignment", "member", "is_trial"), name="one_sheet"
            ),
        ),
        migrations.AddField(
            model_name="uploadedfile",
            name="job",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="files", to="web.job"
            ),
        ),
        migrations.AddField(
            model_name="uploadedwork",
            name="job",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="works", to="web.job"
            ),
        ),
        migrations.AddField(
            model_name="uploadedwork",
            name="member",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="web.member"
            ),
        ),
        migrations.AddField(
            model_name="uploadedwork",
            name="version",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="web.version"
            ),
        ),
        migrations.AddConstraint(
            model_name="uploadedwork",
            constraint=models.UniqueConstraint(fields=("job", "member"), name="one_work"),
        ),
    ]
