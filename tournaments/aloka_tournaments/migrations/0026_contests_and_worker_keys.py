import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import aloka_tournaments.models.clubs
import aloka_tournaments.models.notifications


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0025_club_of_drafts"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="FrontPage",
            fields=[
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="front_page",
                        serialize=False,
                        to="tournaments.tournament",
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=100)),
                ("rules", models.TextField(blank=True)),
                ("prizes", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="Announcement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=100, unique=True)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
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
            name="FormerVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("until", models.DateTimeField()),
                (
                    "bot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_versions",
                        to="tournaments.bot",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.version",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WorkerKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40, unique=True)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("cores", models.PositiveSmallIntegerField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("joined_at", models.DateTimeField(blank=True, null=True)),
                ("struck_at", models.DateTimeField(blank=True, null=True)),
                ("suspended_at", models.DateTimeField(blank=True, null=True)),
                ("revoked_at", models.DateTimeField(blank=True, null=True)),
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
                ("stand_in", models.CharField(blank=True, max_length=60)),
                ("notes", models.JSONField(blank=True, default=dict)),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hidden_names",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "bot",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hidden_texts",
                        to="tournaments.bot",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.tournament",
                    ),
                ),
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
                (
                    "bot",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.bot",
                    ),
                ),
                (
                    "by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "helper",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="MailPreference",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="mail_preference",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "kinds",
                    models.JSONField(default=aloka_tournaments.models.notifications.unasked_kinds),
                ),
                ("language", models.CharField(blank=True, max_length=10)),
                (
                    "stop_code",
                    models.CharField(
                        default=aloka_tournaments.models.clubs.new_code, max_length=32, unique=True
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="MatchNews",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("games", models.PositiveIntegerField(default=0)),
                ("is_end", models.BooleanField(default=False)),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="news",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "match news",
            },
        ),
        migrations.CreateModel(
            name="Scoresheet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("shows_hidden", models.BooleanField(default=False)),
                ("last_match", models.PositiveBigIntegerField(default=0)),
                ("gaps", models.JSONField(default=list)),
                ("withdrawn", models.JSONField(default=list)),
                ("grid", models.BinaryField()),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scoresheets",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("tournament", "shows_hidden"), name="one_scoresheet"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="AnnouncedTime",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("title", models.CharField(max_length=100)),
                ("at", models.DateTimeField()),
                (
                    "page",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="times",
                        to="tournaments.frontpage",
                    ),
                ),
            ],
            options={
                "ordering": ["at", "title"],
            },
        ),
        migrations.CreateModel(
            name="HeldOrder",
            fields=[
                ("token", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("task", models.CharField(max_length=40)),
                ("job_id", models.CharField(max_length=40)),
                ("errand", models.CharField(max_length=20)),
                ("order", models.TextField()),
                ("claimed_at", models.DateTimeField()),
                (
                    "key",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="orders",
                        to="tournaments.workerkey",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Strike",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("order", models.CharField(db_index=True, max_length=32)),
                (
                    "cause",
                    models.CharField(
                        choices=[
                            ("dropped", "Dropped"),
                            ("handed back", "Handed Back"),
                            ("refused", "Refused"),
                            ("fault", "Fault"),
                        ],
                        max_length=12,
                    ),
                ),
                ("at", models.DateTimeField()),
                (
                    "key",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="strikes",
                        to="tournaments.workerkey",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Notification",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("build", "A build fails"),
                            ("deadline", "A deadline is near, and you have no working version"),
                            ("start", "A tournament that you entered starts"),
                            ("result", "A tournament that you entered ends"),
                            ("test", "A test reaches its verdict"),
                            ("grade", "A grade is ready or changes"),
                            ("moderation", "An organiser’s decision concerns you or your bot"),
                            ("stopped", "A version that worked stops building"),
                        ],
                        max_length=10,
                    ),
                ),
                ("key", models.CharField(max_length=80)),
                ("fact", models.CharField(blank=True, max_length=40)),
                (
                    "created_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("is_read", models.BooleanField(default=False)),
                (
                    "assignment",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.assignment",
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.club",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "log_line",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.logline",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.match",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notifications",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.version",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("user", "kind", "key"), name="notification_once"
                    )
                ],
            },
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
            name="position",
            field=models.PositiveIntegerField(blank=True, null=True),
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
            model_name="game",
            name="is_new",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="is_void",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="mail",
            name="may_have_gone",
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
            name="held_at",
            field=models.DateTimeField(blank=True, null=True),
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
        migrations.AlterField(
            model_name="entry",
            name="status",
            field=models.CharField(
                choices=[
                    ("entered", "entered"),
                    ("no-version", "left out: it had no working version"),
                    ("no-source", "left out: it had no source code"),
                    ("disqualified", "disqualified"),
                    ("deleted", "withdrawn: its owner deleted it"),
                    ("withdrawn", "withdrawn by its owner"),
                    ("unbuildable", "stopped building"),
                ],
                default="entered",
                max_length=15,
            ),
        ),
        migrations.AddField(
            model_name="mail",
            name="notification",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="tournaments.notification",
            ),
        ),
        migrations.AddField(
            model_name="analysis",
            name="worker_key",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="tournaments.workerkey",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="worker_key",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="tournaments.workerkey",
            ),
        ),
        migrations.AddField(
            model_name="humangame",
            name="worker_key",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="tournaments.workerkey",
            ),
        ),
        migrations.AddField(
            model_name="mail",
            name="worker_key",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="tournaments.workerkey",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="worker_key",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="tournaments.workerkey",
            ),
        ),
        migrations.AddField(
            model_name="positionstudy",
            name="worker_key",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="tournaments.workerkey",
            ),
        ),
        migrations.AddField(
            model_name="refit",
            name="worker_key",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="tournaments.workerkey",
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="worker_key",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="tournaments.workerkey",
            ),
        ),
        migrations.AddField(
            model_name="similarityreport",
            name="worker_key",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="tournaments.workerkey",
            ),
        ),
        migrations.AddField(
            model_name="slice",
            name="worker_key",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="tournaments.workerkey",
            ),
        ),
        migrations.AddField(
            model_name="version",
            name="worker_key",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="tournaments.workerkey",
            ),
        ),
        migrations.AddField(
            model_name="worker",
            name="key",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="tournaments.workerkey",
            ),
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
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("worker_key__isnull", False)),
                fields=["worker_key", "id"],
                name="game_by_key",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("is_hidden", False), ("is_new", True)),
                fields=["ruleset", "private_club", "id"],
                name="game_new",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("is_hidden", True)),
                fields=["tournament", "round"],
                name="match_hidden",
            ),
        ),
    ]
