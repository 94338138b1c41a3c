from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0018_editor_runs"),
    ]

    operations = []
