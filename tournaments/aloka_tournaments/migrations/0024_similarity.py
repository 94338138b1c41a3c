from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0023_assignments"),
    ]

    operations = []
