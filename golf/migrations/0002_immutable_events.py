from django.db import migrations

from golf.models import triggers


class Migration(migrations.Migration):
    dependencies = [("golf", "0001_initial")]
    operations = [migrations.RunPython(triggers.install, triggers.remove)]
