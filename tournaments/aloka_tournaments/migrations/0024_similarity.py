import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0023_assignments"),
    ]

    operations = [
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
            ],
            options={
                "abstract": False,
            },
        ),
    ]
