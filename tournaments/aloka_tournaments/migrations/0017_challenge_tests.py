import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0016_candidates"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="adjudicate",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="elo0",
            field=models.FloatField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="elo1",
            field=models.FloatField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="pairs_dealt",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="match",
            name="promotion",
            field=models.CharField(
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
        migrations.AddField(
            model_name="match",
            name="slice_pairs",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="match",
            name="totals",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="turn",
            field=models.PositiveBigIntegerField(default=0),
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
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("match", "first_pair"), name="slice_place")
                ],
            },
        ),
    ]
