import django.db.models.deletion
from django.db import migrations, models

_GAME_INDEXES = {
    "game_by_tournament": ["tournament"],
    "game_by_ruleset": ["ruleset"],
    "game_by_outcome": ["ruleset", "result", "reason"],
    "game_by_south": ["south_bot", "result", "reason"],
    "game_by_north": ["north_bot", "result", "reason"],
    "game_by_south_version": ["south", "result", "reason"],
    "game_by_north_version": ["north", "result", "reason"],
    "game_by_bots": ["south_bot", "north_bot", "result", "reason"],
}


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0024_similarity")]

    operations = [
        migrations.AddField(
            model_name="draft",
            name="club",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="tournaments.club",
            ),
        ),
        *(migrations.RemoveIndex(model_name="game", name=name) for name in _GAME_INDEXES),
        *(
            migrations.AddIndex(
                model_name="game",
                index=models.Index(fields=[*fields, "id", "private_club", "graded_bot"], name=name),
            )
            for name, fields in _GAME_INDEXES.items()
        ),
    ]
