import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0025_club_of_drafts"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Ceremony",
            fields=[
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="ceremony",
                        serialize=False,
                        to="tournaments.tournament",
                    ),
                ),
                ("steps", models.JSONField(blank=True, default=list)),
                ("position", models.PositiveIntegerField(default=0)),
                ("presses", models.PositiveIntegerField(default=0)),
                ("shown_at", models.DateTimeField(blank=True, null=True)),
                ("is_prepared", models.BooleanField(default=False)),
            ],
            options={
                "verbose_name_plural": "ceremonies",
            },
        ),
        migrations.CreateModel(
            name="FirstRanking",
            fields=[
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="tournaments.tournament",
                    ),
                ),
                ("standings", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="HiddenText",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "part",
                    models.CharField(
                        choices=[
                            ("name", "Name"),
                            ("author", "Author"),
                            ("description", "Description"),
                            ("comments", "Comments"),
                        ],
                        max_length=20,
                    ),
                ),
                ("original", models.TextField(blank=True)),
                ("stand_in", models.CharField(blank=True, max_length=150)),
                ("copies", models.JSONField(blank=True, default=dict)),
                ("reason", models.CharField(blank=True, max_length=300)),
                ("at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="LogLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "act",
                    models.CharField(
                        choices=[
                            ("disqualify", "Disqualify"),
                            ("reinstate", "Reinstate"),
                            ("hide", "Hide"),
                            ("show", "Show"),
                            ("add-helper", "Add Helper"),
                            ("remove-helper", "Remove Helper"),
                        ],
                        max_length=20,
                    ),
                ),
                ("part", models.CharField(blank=True, max_length=20)),
                ("reason", models.CharField(blank=True, max_length=300)),
                ("at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="SourceAgreement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="game_by_tournament",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="game_by_ruleset",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="game_by_outcome",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="game_by_south",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="game_by_north",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="game_by_bots",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="game_by_south_version",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="game_by_north_version",
        ),
        migrations.AddField(
            model_name="bot",
            name="is_muted",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="previous_rank",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="previous_seed",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="is_hidden",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="is_hidden",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="similarityreport",
            name="tournament",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="similarity_report",
                to="tournaments.tournament",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="advance",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="draw",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="tournament",
            name="filled_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="filled_from",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="tournament",
            name="groups",
            field=models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="groups"),
        ),
        migrations.AddField(
            model_name="tournament",
            name="helpers",
            field=models.ManyToManyField(
                blank=True, related_name="helps", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="hidden",
            field=models.BooleanField(default=False, verbose_name="hidden results"),
        ),
        migrations.AddField(
            model_name="tournament",
            name="hidden_revision",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="tournament",
            name="keeps_versions",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="previous",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="next_stages",
                to="tournaments.tournament",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="requires_sources",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="revealed_to",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="tournament",
            name="seeding",
            field=models.CharField(
                blank=True,
                choices=[
                    ("rating", "By rating"),
                    ("listed", "In the order of the list of entrants"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="starts_after_previous",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["tournament", "id", "private_club", "graded_bot", "is_hidden"],
                name="game_by_tournament",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["ruleset", "id", "private_club", "graded_bot", "is_hidden"],
                name="game_by_ruleset",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=[
                    "ruleset",
                    "result",
                    "reason",
                    "id",
                    "private_club",
                    "graded_bot",
                    "is_hidden",
                ],
                name="game_by_outcome",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=[
                    "south_bot",
                    "result",
                    "reason",
                    "id",
                    "private_club",
                    "graded_bot",
                    "is_hidden",
                ],
                name="game_by_south",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=[
                    "north_bot",
                    "result",
                    "reason",
                    "id",
                    "private_club",
                    "graded_bot",
                    "is_hidden",
                ],
                name="game_by_north",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=[
                    "south",
                    "result",
                    "reason",
                    "id",
                    "private_club",
                    "graded_bot",
                    "is_hidden",
                ],
                name="game_by_south_version",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=[
                    "north",
                    "result",
                    "reason",
                    "id",
                    "private_club",
                    "graded_bot",
                    "is_hidden",
                ],
                name="game_by_north_version",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=[
                    "south_bot",
                    "north_bot",
                    "result",
                    "reason",
                    "id",
                    "private_club",
                    "graded_bot",
                    "is_hidden",
                ],
                name="game_by_bots",
            ),
        ),
        migrations.AddField(
            model_name="hiddentext",
            name="author",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="hidden_name",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="hiddentext",
            name="bot",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="hidden_texts",
                to="tournaments.bot",
            ),
        ),
        migrations.AddField(
            model_name="hiddentext",
            name="tournament",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="tournaments.tournament",
            ),
        ),
        migrations.AddField(
            model_name="logline",
            name="bot",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="tournaments.bot",
            ),
        ),
        migrations.AddField(
            model_name="logline",
            name="by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="logline",
            name="helper",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="logline",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="log",
                to="tournaments.tournament",
            ),
        ),
        migrations.AddField(
            model_name="sourceagreement",
            name="bot",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournaments.bot"
            ),
        ),
        migrations.AddField(
            model_name="sourceagreement",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="source_agreements",
                to="tournaments.tournament",
            ),
        ),
        migrations.AddConstraint(
            model_name="hiddentext",
            constraint=models.UniqueConstraint(fields=("bot", "part"), name="hidden_once"),
        ),
        migrations.AddConstraint(
            model_name="sourceagreement",
            constraint=models.UniqueConstraint(fields=("tournament", "bot"), name="agreed_once"),
        ),
    ]
