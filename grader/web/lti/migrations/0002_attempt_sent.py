from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lti", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="score",
            name="attempt_sent",
            field=models.DateTimeField(null=True),
        ),
    ]
