from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0015_stopped_building"),
    ]

    operations = [
        migrations.AddField(
            model_name="bot",
            name="chosen_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="version",
            name="is_candidate",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="version",
            name="note",
            field=models.CharField(blank=True, default="", max_length=200, verbose_name="note"),
        ),
        migrations.AddField(
            model_name="version",
            name="promoted_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["south", "result", "reason", "id"], name="game_by_south_version"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["north", "result", "reason", "id"], name="game_by_north_version"
            ),
        ),
    ]
