from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("web", "0006_move_facts_out_of_uploads")]

    operations = [migrations.RemoveField("job", "source")]
