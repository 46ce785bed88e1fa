"""Lets an instructor set a role that the platform does not change."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("lti", "0002_attempt_sent"),)

    operations = (
        migrations.AddField("enrolment", "keeps_role", models.BooleanField(default=False)),
    )
