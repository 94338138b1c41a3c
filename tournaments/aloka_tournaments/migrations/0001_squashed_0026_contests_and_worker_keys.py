"""The tables of 1.1.0 in one step, for a new site. Step by step takes several times as long."""

import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import aloka_tournaments.models.assignments
import aloka_tournaments.models.clubs
import aloka_tournaments.models.notifications


class Migration(migrations.Migration):
    replaces = [
        ("tournaments", "0001_initial"),
        ("tournaments", "0002_refit_job"),
        ("tournaments", "0003_starved_games"),
        ("tournaments", "0004_build_rounds"),
        ("tournaments", "0005_starved_games_index"),
        ("tournaments", "0006_unrated_events_and_kept_names"),
        ("tournaments", "0007_name_past_entrants"),
        ("tournaments", "0008_upload_notes"),
        ("tournaments", "0009_stuck_builds"),
        ("tournaments", "0010_analyses"),
        ("tournaments", "0011_openings"),
        ("tournaments", "0012_hints"),
        ("tournaments", "0013_stored_plans"),
        ("tournaments", "0014_needs_of_versions"),
        ("tournaments", "0015_stopped_building"),
        ("tournaments", "0016_candidates"),
        ("tournaments", "0017_challenge_tests"),
        ("tournaments", "0018_editor_runs"),
        ("tournaments", "0019_editor_drafts"),
        ("tournaments", "0020_longer_reasons"),
        ("tournaments", "0021_clubs"),
        ("tournaments", "0022_mail"),
        ("tournaments", "0023_assignments"),
        ("tournaments", "0024_similarity"),
        ("tournaments", "0025_club_of_drafts"),
        ("tournaments", "0026_contests_and_worker_keys"),
    ]

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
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
            name="Club",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                (
                    "description",
                    models.TextField(blank=True, max_length=2000, verbose_name="description"),
                ),
                ("is_private", models.BooleanField(default=True, verbose_name="private")),
                ("join_code", models.CharField(blank=True, max_length=32, null=True, unique=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("archived_at", models.DateTimeField(blank=True, null=True)),
                (
                    "copied_from",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="copies",
                        to="tournaments.club",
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
            name="Pulse",
            fields=[
                ("minute", models.DateTimeField(primary_key=True, serialize=False)),
                ("games", models.PositiveBigIntegerField()),
                ("seen_at", models.DateTimeField()),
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
            name="Scale",
            fields=[
                ("ruleset", models.CharField(max_length=30, primary_key=True, serialize=False)),
                ("games", models.PositiveBigIntegerField(default=0)),
                ("revision", models.PositiveBigIntegerField(default=0)),
                ("rated_revision", models.PositiveBigIntegerField(default=0)),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                ("first_move_elo", models.FloatField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="SourceToCheck",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("noted_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="RefusedUpload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                (
                    "description",
                    models.TextField(blank=True, max_length=2000, verbose_name="description"),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "open"),
                            ("running", "running"),
                            ("paused", "paused"),
                            ("finished", "finished"),
                            ("cancelled", "cancelled"),
                        ],
                        db_index=True,
                        default="open",
                        max_length=10,
                    ),
                ),
                ("ruleset", models.CharField(max_length=30, verbose_name="ruleset")),
                ("format", models.CharField(max_length=30, verbose_name="format")),
                (
                    "time_control",
                    models.CharField(default="100ms", max_length=30, verbose_name="time control"),
                ),
                (
                    "games_per_match",
                    models.PositiveIntegerField(default=2, verbose_name="games in a match"),
                ),
                (
                    "openings",
                    models.CharField(default="random", max_length=10, verbose_name="openings"),
                ),
                (
                    "opening_plies",
                    models.PositiveSmallIntegerField(
                        blank=True, null=True, verbose_name="opening plies"
                    ),
                ),
                (
                    "fresh",
                    models.BooleanField(default=False, verbose_name="a new process for each game"),
                ),
                (
                    "rounds",
                    models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="rounds"),
                ),
                (
                    "third_place",
                    models.BooleanField(default=False, verbose_name="a match for third place"),
                ),
                ("seed", models.PositiveBigIntegerField()),
                ("rated", models.BooleanField(default=True)),
                ("recounted_to", models.PositiveBigIntegerField(blank=True, null=True)),
                ("hidden", models.BooleanField(default=False, verbose_name="hidden results")),
                ("revealed_to", models.PositiveIntegerField(default=0)),
                ("hidden_revision", models.PositiveBigIntegerField(default=0)),
                ("advance", models.PositiveIntegerField(blank=True, null=True)),
                ("keeps_versions", models.BooleanField(default=True)),
                ("starts_after_previous", models.BooleanField(default=False)),
                ("filled_at", models.DateTimeField(blank=True, null=True)),
                ("filled_from", models.PositiveBigIntegerField(default=0)),
                ("held_at", models.DateTimeField(blank=True, null=True)),
                (
                    "seeding",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("rating", "By rating"),
                            ("listed", "In the order of the list of entrants"),
                        ],
                        max_length=10,
                    ),
                ),
                ("draw", models.JSONField(blank=True, default=list)),
                (
                    "groups",
                    models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="groups"),
                ),
                ("requires_sources", models.BooleanField(default=False)),
                (
                    "admission",
                    models.CharField(
                        choices=[
                            ("organiser", "The organiser picks the entrants"),
                            ("public", "Anyone may enter"),
                            ("code", "Anyone with the join code may enter"),
                        ],
                        default="organiser",
                        max_length=10,
                        verbose_name="entries",
                    ),
                ),
                ("join_code", models.CharField(blank=True, max_length=20)),
                (
                    "entries_per_person",
                    models.PositiveSmallIntegerField(
                        default=1, verbose_name="entries for each person"
                    ),
                ),
                ("deadline", models.DateTimeField(blank=True, null=True, verbose_name="deadline")),
                (
                    "starts_at_deadline",
                    models.BooleanField(default=True, verbose_name="start at the deadline"),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("frozen_at", models.DateTimeField(blank=True, null=True)),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                ("revision", models.PositiveBigIntegerField(default=0)),
                ("size", models.PositiveIntegerField(default=0)),
                ("rounds_made", models.PositiveIntegerField(default=0)),
                ("matches_planned", models.PositiveIntegerField(default=0)),
                ("matches_played", models.PositiveIntegerField(default=0)),
                ("games_played", models.PositiveBigIntegerField(default=0)),
                (
                    "organiser",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="tournaments",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "previous",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="next_stages",
                        to="tournaments.tournament",
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tournaments",
                        to="tournaments.club",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Bot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="name")),
                ("ruleset", models.CharField(max_length=30, verbose_name="ruleset")),
                (
                    "description",
                    models.CharField(blank=True, max_length=500, verbose_name="description"),
                ),
                ("chosen_at", models.DateTimeField(blank=True, null=True)),
                ("is_house", models.BooleanField(default=False)),
                ("is_source_open", models.BooleanField(default=False)),
                ("is_retired", models.BooleanField(default=False)),
                ("is_deleted", models.BooleanField(default=False)),
                ("is_owner_erased", models.BooleanField(default=False)),
                ("is_muted", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="bots",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="bots",
                        to="tournaments.club",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("is_deleted", False)),
                        fields=("owner", "ruleset", "name"),
                        name="bot_name_for_owner",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("is_deleted", False), ("owner", None)),
                        fields=("ruleset", "name"),
                        name="bot_name_without_owner",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("statement", models.TextField(blank=True)),
                ("ruleset", models.CharField(max_length=30)),
                ("time_control", models.CharField(max_length=30)),
                ("deadline", models.DateTimeField()),
                ("late_days", models.PositiveSmallIntegerField(default=0)),
                ("late_penalty", models.PositiveSmallIntegerField(default=0)),
                ("is_published", models.BooleanField(default=True)),
                (
                    "practice_seed",
                    models.PositiveBigIntegerField(
                        default=aloka_tournaments.models.assignments.secret_seed
                    ),
                ),
                ("checks_changed_at", models.DateTimeField(blank=True, null=True)),
                ("regraded_at", models.DateTimeField(blank=True, null=True)),
                ("next_closing", models.DateTimeField(blank=True, db_index=True, null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assignments",
                        to="tournaments.club",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Team",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="name")),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="teams",
                        to="tournaments.club",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("club", "name"), name="team_name")],
            },
        ),
        migrations.CreateModel(
            name="Worker",
            fields=[
                ("name", models.CharField(max_length=120, primary_key=True, serialize=False)),
                ("machine", models.CharField(max_length=64)),
                ("cores", models.PositiveSmallIntegerField()),
                ("slots", models.PositiveSmallIntegerField()),
                ("sandbox", models.CharField(max_length=30)),
                ("toolchains", models.JSONField()),
                ("started_at", models.DateTimeField(auto_now_add=True)),
                ("seen_at", models.DateTimeField()),
                (
                    "key",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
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
            name="Refit",
            fields=[
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("stalled", "Stalled"),
                            ("done", "Done"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("queue", models.TextField(blank=True)),
                ("token", models.CharField(blank=True, max_length=32)),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("worker", models.CharField(blank=True, max_length=120)),
                ("ruleset", models.CharField(max_length=30, primary_key=True, serialize=False)),
                (
                    "worker_key",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tournaments.workerkey",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PositionStudy",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("stalled", "Stalled"),
                            ("done", "Done"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("queue", models.TextField(blank=True)),
                ("token", models.CharField(blank=True, max_length=32)),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("worker", models.CharField(blank=True, max_length=120)),
                ("client", models.CharField(blank=True, max_length=64)),
                ("turn", models.PositiveIntegerField(default=0)),
                ("answer", models.JSONField(blank=True, null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("ruleset", models.CharField(max_length=30)),
                ("start", models.TextField(blank=True)),
                ("moves", models.JSONField(blank=True, default=list)),
                (
                    "worker_key",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tournaments.workerkey",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "position studies",
                "abstract": False,
                "indexes": [
                    models.Index(fields=["client", "created_at"], name="positionstudy_by_client"),
                    models.Index(fields=["state", "due_at"], name="positionstudy_due"),
                ],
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
            name="OpeningList",
            fields=[
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="opening_list",
                        serialize=False,
                        to="tournaments.tournament",
                    ),
                ),
                ("lines", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Fault",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(auto_now_add=True, db_index=True)),
                ("worker", models.CharField(blank=True, max_length=120)),
                ("work", models.CharField(max_length=120)),
                ("message", models.TextField()),
                (
                    "tournament",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="faults",
                        to="tournaments.tournament",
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
            name="Version",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("stalled", "Stalled"),
                            ("done", "Done"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("queue", models.TextField(blank=True)),
                ("token", models.CharField(blank=True, max_length=32)),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("worker", models.CharField(blank=True, max_length=120)),
                ("number", models.PositiveIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("building", "building"),
                            ("ready", "ready"),
                            ("failed", "failed"),
                        ],
                        default="building",
                        max_length=10,
                    ),
                ),
                ("digest", models.CharField(db_index=True, max_length=64)),
                ("filename", models.CharField(max_length=255)),
                ("size", models.PositiveBigIntegerField()),
                ("language", models.CharField(blank=True, max_length=30)),
                ("is_language_guessed", models.BooleanField(default=False)),
                ("extra_needs", models.TextField(blank=True, db_index=True, default="")),
                ("entry", models.CharField(blank=True, max_length=1024)),
                ("dialect", models.CharField(blank=True, max_length=30)),
                ("plan", models.JSONField(blank=True, null=True)),
                ("conditions", models.CharField(blank=True, max_length=32)),
                ("notice", models.TextField(blank=True)),
                ("log", models.TextField(blank=True)),
                ("stopped_building_at", models.DateTimeField(blank=True, null=True)),
                ("build_round", models.PositiveIntegerField(default=0)),
                ("stuck_since", models.DateTimeField(blank=True, null=True)),
                (
                    "note",
                    models.CharField(blank=True, default="", max_length=200, verbose_name="note"),
                ),
                ("is_candidate", models.BooleanField(default=False)),
                ("promoted_at", models.DateTimeField(blank=True, null=True)),
                ("ladder_games", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "bot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="versions",
                        to="tournaments.bot",
                    ),
                ),
                (
                    "worker_key",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tournaments.workerkey",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["state", "due_at"], name="version_due"),
                    models.Index(
                        condition=models.Q(("stopped_building_at__isnull", False)),
                        fields=["stopped_building_at"],
                        name="version_stopped_building",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("bot", "number"), name="version_number")
                ],
            },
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
            name="GradingSeed",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "seed",
                    models.PositiveBigIntegerField(
                        default=aloka_tournaments.models.assignments.secret_seed
                    ),
                ),
                ("drawn_at", models.DateTimeField()),
                (
                    "assignment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seeds",
                        to="tournaments.assignment",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SimilarityReport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("stalled", "Stalled"),
                            ("done", "Done"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("queue", models.TextField(blank=True)),
                ("token", models.CharField(blank=True, max_length=32)),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("worker", models.CharField(blank=True, max_length=120)),
                ("wanted", models.JSONField(default=list)),
                ("signature", models.CharField(blank=True, max_length=64)),
                ("pairs", models.JSONField(default=list)),
                ("remarks", models.JSONField(default=list)),
                ("common", models.BinaryField(default=b"")),
                ("made_at", models.DateTimeField(blank=True, null=True)),
                (
                    "assignment",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="similarity_report",
                        to="tournaments.assignment",
                    ),
                ),
                (
                    "tournament",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="similarity_report",
                        to="tournaments.tournament",
                    ),
                ),
                (
                    "worker_key",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tournaments.workerkey",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_staff", models.BooleanField(default=False, verbose_name="staff")),
                ("name", models.CharField(blank=True, max_length=150, verbose_name="name")),
                ("email", models.CharField(blank=True, max_length=254, verbose_name="e-mail")),
                (
                    "student_id",
                    models.CharField(blank=True, max_length=60, verbose_name="student id"),
                ),
                ("invitation", models.CharField(blank=True, max_length=32, null=True, unique=True)),
                ("mailed_at", models.DateTimeField(blank=True, null=True)),
                ("joined_at", models.DateTimeField(blank=True, null=True)),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="tournaments.club",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="members",
                        to="tournaments.team",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("club", "user"), name="member_once"),
                    models.UniqueConstraint(
                        condition=models.Q(("student_id", ""), _negated=True),
                        fields=("club", "student_id"),
                        name="member_student_id",
                    ),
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
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("follows_bot", models.BooleanField(default=False)),
                ("held_at", models.DateTimeField(blank=True, null=True)),
                (
                    "status",
                    models.CharField(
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
                ("seed", models.PositiveIntegerField(blank=True, null=True)),
                ("previous_seed", models.PositiveIntegerField(blank=True, null=True)),
                ("previous_rank", models.PositiveIntegerField(blank=True, null=True)),
                ("position", models.PositiveIntegerField(blank=True, null=True)),
                ("standing", models.JSONField(blank=True, null=True)),
                ("bot_name", models.CharField(blank=True, max_length=60)),
                ("owner_name", models.CharField(blank=True, max_length=150)),
                (
                    "bot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="tournaments.bot",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="tournaments.tournament",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="tournaments.version",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "constraints": [
                    models.UniqueConstraint(fields=("tournament", "version"), name="entry_version"),
                    models.UniqueConstraint(fields=("tournament", "seed"), name="entry_seed"),
                ],
            },
        ),
        migrations.CreateModel(
            name="HumanGame",
            fields=[
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("stalled", "Stalled"),
                            ("done", "Done"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("queue", models.TextField(blank=True)),
                ("token", models.CharField(blank=True, max_length=32)),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("worker", models.CharField(blank=True, max_length=120)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("client", models.CharField(max_length=64)),
                ("seat", models.CharField(max_length=1)),
                ("ruleset", models.CharField(max_length=30)),
                ("time_control", models.CharField(max_length=30)),
                ("seed", models.PositiveBigIntegerField()),
                ("moves", models.JSONField(blank=True, default=list)),
                ("comments", models.JSONField(blank=True, default=list)),
                ("hint", models.CharField(blank=True, max_length=100)),
                ("result", models.CharField(blank=True, max_length=4)),
                ("reason", models.CharField(blank=True, max_length=10)),
                ("detail", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="human_games",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.version",
                    ),
                ),
                (
                    "worker_key",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tournaments.workerkey",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["client", "created_at"], name="human_game_by_client"),
                    models.Index(fields=["state", "due_at"], name="human_game_due"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("stalled", "Stalled"),
                            ("done", "Done"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("queue", models.TextField(blank=True)),
                ("token", models.CharField(blank=True, max_length=32)),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("worker", models.CharField(blank=True, max_length=120)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("tournament", "Tournament"),
                            ("ladder", "Ladder"),
                            ("challenge", "Challenge"),
                            ("check", "Check"),
                        ],
                        max_length=10,
                    ),
                ),
                ("is_hidden", models.BooleanField(default=False)),
                ("section", models.CharField(blank=True, max_length=10)),
                ("round", models.PositiveIntegerField(default=0)),
                ("slot", models.PositiveIntegerField(default=0)),
                ("first_seed", models.PositiveIntegerField(blank=True, null=True)),
                ("second_seed", models.PositiveIntegerField(blank=True, null=True)),
                ("ruleset", models.CharField(max_length=30)),
                ("time_control", models.CharField(max_length=30)),
                ("openings", models.CharField(default="random", max_length=10)),
                ("opening_plies", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("fresh", models.BooleanField(default=False)),
                ("seed", models.PositiveBigIntegerField()),
                ("pairs", models.PositiveIntegerField()),
                ("pairs_played", models.PositiveIntegerField(default=0)),
                ("first_points", models.FloatField(default=0)),
                ("second_points", models.FloatField(default=0)),
                ("is_walkover", models.BooleanField(default=False)),
                ("adjudicate", models.BooleanField(default=False)),
                ("elo0", models.FloatField(blank=True, null=True)),
                ("elo1", models.FloatField(blank=True, null=True)),
                (
                    "promotion",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("asked", "Asked"),
                            ("promoted", "Promoted"),
                            ("not better", "Not Better"),
                            ("forfeited", "Forfeited"),
                            ("overruled", "Overruled"),
                        ],
                        default="",
                        max_length=10,
                    ),
                ),
                ("totals", models.JSONField(blank=True, null=True)),
                ("pairs_dealt", models.PositiveIntegerField(default=0)),
                ("slice_pairs", models.PositiveSmallIntegerField(default=1)),
                ("turn", models.PositiveBigIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                (
                    "challenger",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="challenges",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "graded_bot",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.bot",
                    ),
                ),
                (
                    "private_club",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.club",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="matches",
                        to="tournaments.tournament",
                    ),
                ),
                (
                    "first",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.version",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.version",
                    ),
                ),
                (
                    "winner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.version",
                    ),
                ),
                (
                    "worker_key",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tournaments.workerkey",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
                "indexes": [
                    models.Index(fields=["tournament", "state", "id"], name="match_next"),
                    models.Index(fields=["tournament", "id"], name="match_list"),
                    models.Index(
                        fields=["tournament", "first_seed", "second_seed"], name="match_by_seeds"
                    ),
                    models.Index(fields=["tournament", "second_seed"], name="match_by_second_seed"),
                    models.Index(fields=["state", "due_at"], name="match_due"),
                    models.Index(
                        condition=models.Q(("private_club__isnull", False)),
                        fields=["private_club", "id"],
                        name="match_by_club",
                    ),
                    models.Index(
                        condition=models.Q(("is_hidden", True)),
                        fields=["tournament", "round"],
                        name="match_hidden",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("tournament", "section", "round", "slot"), name="match_place"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="SourceFingerprint",
            fields=[
                (
                    "version",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="tournaments.version",
                    ),
                ),
                ("method", models.PositiveSmallIntegerField()),
                ("hashes", models.BinaryField()),
                ("remark", models.CharField(blank=True, max_length=20)),
                ("made_at", models.DateTimeField(auto_now=True)),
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
            name="Draft",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=60)),
                ("ruleset", models.CharField(max_length=30)),
                ("language", models.CharField(max_length=30)),
                ("archive_name", models.CharField(default="bot.zip", max_length=255)),
                ("top", models.TextField(blank=True)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("version_revision", models.PositiveIntegerField(default=0)),
                ("saved_at", models.DateTimeField(auto_now=True)),
                (
                    "club",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.club",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="drafts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.version",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Check",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("games", models.PositiveIntegerField()),
                ("pass_mark", models.FloatField()),
                ("points", models.DecimalField(decimal_places=2, max_digits=6)),
                (
                    "assignment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="checks",
                        to="tournaments.assignment",
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.version",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="RatingPoint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("elo", models.FloatField()),
                ("margin", models.FloatField()),
                ("games", models.PositiveIntegerField()),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="history",
                        to="tournaments.version",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ruleset", models.CharField(db_index=True, max_length=30)),
                ("south_wins", models.PositiveIntegerField(default=0)),
                ("draws", models.PositiveIntegerField(default=0)),
                ("north_wins", models.PositiveIntegerField(default=0)),
                ("repeats", models.PositiveIntegerField(default=0)),
                (
                    "north",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.version",
                    ),
                ),
                (
                    "south",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.version",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "tallies",
                "constraints": [
                    models.UniqueConstraint(fields=("south", "north"), name="tally_seats")
                ],
            },
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("stalled", "Stalled"),
                            ("done", "Done"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("queue", models.TextField(blank=True)),
                ("token", models.CharField(blank=True, max_length=32)),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("worker", models.CharField(blank=True, max_length=120)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("ruleset", models.CharField(max_length=30)),
                ("seat", models.CharField(max_length=1)),
                ("seed", models.PositiveBigIntegerField()),
                ("source", models.JSONField(blank=True, default=dict)),
                ("language", models.CharField(blank=True, max_length=30)),
                ("extra_needs", models.TextField(blank=True)),
                ("outcome", models.JSONField(blank=True, null=True)),
                ("waiting_since", models.DateTimeField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "opponent",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.version",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="runs",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "worker_key",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tournaments.workerkey",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["owner", "created_at"], name="run_by_owner"),
                    models.Index(fields=["state", "due_at"], name="run_due"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "version",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="rating",
                        serialize=False,
                        to="tournaments.version",
                    ),
                ),
                ("ruleset", models.CharField(max_length=30)),
                ("elo", models.FloatField()),
                ("margin", models.FloatField()),
                ("games", models.PositiveIntegerField()),
                ("is_provisional", models.BooleanField()),
                ("is_cut_off", models.BooleanField()),
                ("charted_games", models.PositiveIntegerField(default=0)),
            ],
            options={
                "indexes": [models.Index(fields=["ruleset", "-elo"], name="rating_board")],
            },
        ),
        migrations.CreateModel(
            name="GradeChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "points",
                    models.DecimalField(blank=True, decimal_places=2, max_digits=7, null=True),
                ),
                ("reason", models.TextField()),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "assignment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="grade_changes",
                        to="tournaments.assignment",
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="grade_changes",
                        to="tournaments.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("team_name", models.CharField(blank=True, max_length=60)),
                ("at", models.DateTimeField()),
                ("awaits_build", models.BooleanField(default=False)),
                (
                    "assignment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="submissions",
                        to="tournaments.assignment",
                    ),
                ),
                (
                    "sender",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.member",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="submissions",
                        to="tournaments.version",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.team",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("awaits_build", True)),
                        fields=["version"],
                        name="submission_awaits_build",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Extension",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deadline", models.DateTimeField()),
                (
                    "assignment",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="extensions",
                        to="tournaments.assignment",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="extensions",
                        to="tournaments.member",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("assignment", "member"), name="extension_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Assist",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assists",
                        to="tournaments.humangame",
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
        migrations.CreateModel(
            name="SeenGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.BigIntegerField()),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.match",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("match", "digest"), name="game_seen_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Slice",
            fields=[
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("stalled", "Stalled"),
                            ("done", "Done"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("queue", models.TextField(blank=True)),
                ("token", models.CharField(blank=True, max_length=32)),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("worker", models.CharField(blank=True, max_length=120)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("first_pair", models.PositiveIntegerField()),
                ("end_pair", models.PositiveIntegerField()),
                ("sent_at", models.DateTimeField(blank=True, null=True)),
                ("played", models.BinaryField(blank=True, null=True)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="slices",
                        to="tournaments.match",
                    ),
                ),
                (
                    "worker_key",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tournaments.workerkey",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("match", "first_pair"), name="slice_place")
                ],
            },
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("is_hidden", models.BooleanField(default=False)),
                ("ruleset", models.CharField(max_length=30)),
                ("seed", models.PositiveBigIntegerField()),
                ("time_control", models.CharField(max_length=30)),
                ("moves", models.TextField(blank=True)),
                ("opening_plies", models.PositiveSmallIntegerField()),
                ("times_ms", models.TextField(blank=True)),
                ("comments", models.TextField(blank=True)),
                ("result", models.CharField(max_length=4)),
                ("reason", models.CharField(max_length=20)),
                ("detail", models.TextField(blank=True)),
                ("south_score", models.PositiveSmallIntegerField()),
                ("north_score", models.PositiveSmallIntegerField()),
                ("starved", models.BooleanField(default=False)),
                ("is_void", models.BooleanField(default=False)),
                ("is_new", models.BooleanField(default=False)),
                ("fingerprint", models.UUIDField(blank=True, null=True, unique=True)),
                ("played_at", models.DateTimeField(auto_now_add=True)),
                (
                    "graded_bot",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.bot",
                    ),
                ),
                (
                    "north_bot",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.bot",
                    ),
                ),
                (
                    "private_club",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.club",
                    ),
                ),
                (
                    "south_bot",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.bot",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="games",
                        to="tournaments.tournament",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="games",
                        to="tournaments.match",
                    ),
                ),
                (
                    "north",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.version",
                    ),
                ),
                (
                    "south",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.version",
                    ),
                ),
                (
                    "worker_key",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tournaments.workerkey",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["tournament", "id", "private_club", "graded_bot", "is_hidden"],
                        name="game_by_tournament",
                    ),
                    models.Index(
                        fields=["ruleset", "id", "private_club", "graded_bot", "is_hidden"],
                        name="game_by_ruleset",
                    ),
                    models.Index(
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
                    models.Index(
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
                    models.Index(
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
                    models.Index(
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
                    models.Index(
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
                    models.Index(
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
                    models.Index(
                        condition=models.Q(("starved", True)),
                        fields=["played_at"],
                        name="game_starved",
                    ),
                    models.Index(
                        condition=models.Q(("private_club__isnull", False)),
                        fields=["private_club", "id"],
                        name="game_by_club",
                    ),
                    models.Index(
                        condition=models.Q(("worker_key__isnull", False)),
                        fields=["worker_key", "id"],
                        name="game_by_key",
                    ),
                    models.Index(
                        condition=models.Q(("is_hidden", False), ("is_new", True)),
                        fields=["ruleset", "private_club", "id"],
                        name="game_new",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("match", "number"), name="game_number")
                ],
            },
        ),
        migrations.CreateModel(
            name="DraftFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("path", models.CharField(max_length=200)),
                ("content", models.BinaryField()),
                ("is_text", models.BooleanField(default=True)),
                ("history", models.JSONField(default=list)),
                (
                    "draft",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="files",
                        to="tournaments.draft",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("draft", "path"), name="draft_file_path")
                ],
            },
        ),
        migrations.CreateModel(
            name="Credit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("via_team", models.PositiveBigIntegerField(blank=True, null=True)),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="credits",
                        to="tournaments.member",
                    ),
                ),
                (
                    "submission",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="credits",
                        to="tournaments.submission",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("member", "submission"), name="credit_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="CheckResult",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_final", models.BooleanField()),
                ("ruling", models.BooleanField(blank=True, null=True)),
                ("reason", models.TextField(blank=True)),
                (
                    "for_check",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="tournaments.check",
                    ),
                ),
                (
                    "match",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="check_result",
                        to="tournaments.match",
                    ),
                ),
                (
                    "submission",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="tournaments.submission",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("submission", "for_check", "is_final"), name="check_result_once"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Mail",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("stalled", "Stalled"),
                            ("done", "Done"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("queue", models.TextField(blank=True)),
                ("token", models.CharField(blank=True, max_length=32)),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("worker", models.CharField(blank=True, max_length=120)),
                ("key", models.CharField(max_length=150, unique=True)),
                ("may_have_gone", models.BooleanField(default=False)),
                ("to", models.CharField(max_length=254)),
                ("subject", models.TextField()),
                ("body", models.TextField(blank=True)),
                ("refusal", models.TextField(blank=True)),
                ("queued_at", models.DateTimeField()),
                ("send_at", models.DateTimeField()),
                (
                    "club",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mails",
                        to="tournaments.club",
                    ),
                ),
                (
                    "notification",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.notification",
                    ),
                ),
                (
                    "worker_key",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tournaments.workerkey",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["state", "send_at"], name="mail_turn")],
            },
        ),
        migrations.CreateModel(
            name="Analysis",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("stalled", "Stalled"),
                            ("done", "Done"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("queue", models.TextField(blank=True)),
                ("token", models.CharField(blank=True, max_length=32)),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("worker", models.CharField(blank=True, max_length=120)),
                ("client", models.CharField(blank=True, max_length=64)),
                ("turn", models.PositiveIntegerField(default=0)),
                ("answer", models.JSONField(blank=True, null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "game",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="tournaments.game",
                    ),
                ),
                (
                    "human_game",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="tournaments.humangame",
                    ),
                ),
                (
                    "worker_key",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tournaments.workerkey",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "analyses",
                "abstract": False,
                "indexes": [
                    models.Index(fields=["client", "created_at"], name="analysis_by_client"),
                    models.Index(fields=["state", "due_at"], name="analysis_due"),
                ],
            },
        ),
        migrations.CreateModel(
            name="GameLog",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.CharField(max_length=1)),
                ("errors", models.TextField(blank=True)),
                ("compressed_input", models.BinaryField()),
                (
                    "bot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.bot",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="logs",
                        to="tournaments.game",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("game", "seat"), name="log_seat")],
            },
        ),
        migrations.AddField(
            model_name="bot",
            name="active_version",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="active_for",
                to="tournaments.version",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="helpers",
            field=models.ManyToManyField(
                blank=True, related_name="helps", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="submission",
            name="members",
            field=models.ManyToManyField(
                related_name="submissions", through="tournaments.Credit", to="tournaments.member"
            ),
        ),
    ]
