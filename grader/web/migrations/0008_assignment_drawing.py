from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("web", "0007_remove_job_source")]

    operations = [
        migrations.AddField(
            "assignment", "drawing", models.PositiveSmallIntegerField(blank=True, null=True)
        )
    ]
