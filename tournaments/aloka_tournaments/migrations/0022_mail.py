from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0021_clubs"),
    ]

    operations = []
