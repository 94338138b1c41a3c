from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0019_editor_drafts"),
    ]

    operations = [
        migrations.AlterField(
            model_name="game",
            name="reason",
            field=models.CharField(max_length=20),
        ),
    ]
