import io
import zipfile
from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.utils import timezone

from aloka.accounts.models import User
from aloka_sandbox.errors import SandboxFaultError
from aloka_sandbox.uploads import Upload
from aloka_tournaments.models import Bot, Game, GameLog, Match, Rating, Version
from aloka_tournaments.services import bots, challenges, retention, sources, uploads
from aloka_tournaments.services.errors import RefusedError, TooOftenError

SOURCE = b"\xef\xbb\xbfprint('ready')\r\n"


def upload(cast, name="mine", ruleset="awale", filename="bot.py", content=SOURCE, **options):
    exempt = options.pop("exempt", False)
    file = Upload(filename, content, **options)
    return uploads.upload_version(cast.owner.pk, name, ruleset, file, exempt=exempt)


def test_an_upload_keeps_its_bytes_and_waits_for_its_build(cast):
    version = Version.objects.get(pk=upload(cast).pk)

    assert sources.read_source(version) == SOURCE
    assert (version.status, version.state, version.queue) == ("building", "queued", "builds.python")
    assert version.bot.active_version is None


def test_a_name_is_one_bot_for_each_ruleset_however_it_is_typed(cast):
    composed, decomposed = upload(cast, "Aw\u00e9"), upload(cast, " Awe\u0301 ")

    assert (decomposed.bot, decomposed.number) == (composed.bot, 2)
    assert upload(cast, "Aw\u00e9", "mweso").number == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"ruleset": "chess"}, "no ruleset"),
        ({"name": "House:greedy"}, "kept for the house"),
        ({"name": "x" * 61}, "at most 60"),
        ({"filename": "cat.png", "content": b"\x89PNG\r\n\x1a\n\0\0"}, "zip"),
        ({"dialect": "uci"}, "plays only abapa"),
        ({"language": "cobol"}, "cobol"),
    ],
)
def test_a_refused_upload_stores_nothing(cast, change, cause):
    with pytest.raises(RefusedError, match=cause):
        upload(cast, **change)

    assert not Bot.objects.exists()


def test_a_language_that_no_worker_has_is_refused_at_once(cast):
    cast.worker.toolchains = {"c": {}}
    cast.worker.save()

    with pytest.raises(RefusedError, match=r"cannot run python at present\. It runs c\."):
        upload(cast)


def test_a_version_without_its_entry_file_fails_and_the_old_one_stays_active(cast):
    old, archive = cast.version("mine"), io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        files.writestr("helper.py", "x = 1\n")
    new = upload(cast, filename="bot.zip", content=archive.getvalue(), entry="main.py")

    assert new.status == "failed" and "main.py" in new.log
    assert Bot.objects.get().active_version == old
    with pytest.raises(RefusedError, match="ready"):
        bots.activate(new)


def test_uploads_have_a_rate_limit_that_deleting_does_not_reset(cast, settings):
    settings.ALOKA_MAX_UPLOADS_PER_HOUR = 2
    upload(cast)
    bots.delete_bot(upload(cast).bot)

    with pytest.raises(TooOftenError, match="2 uploads an hour"):
        upload(cast)
    assert upload(cast, exempt=True).status == "building"


def test_a_damaged_source_is_a_fault(cast):
    version = cast.version()
    with default_storage.open(sources.path_of(version.digest), "wb") as file:
        file.write(b"rot")

    with pytest.raises(SandboxFaultError, match="damaged"):
        sources.read_source(version)


def test_a_bot_cannot_be_renamed_onto_another(cast):
    cast.version("taken")
    with pytest.raises(RefusedError, match="already have"):
        bots.edit_bot(cast.version("free").bot, name="taken")


def test_deleting_a_bot_keeps_its_games_resolves_its_queue_and_frees_its_name(
    cast, django_capture_on_commit_callbacks
):
    doomed, *others = (cast.version(name) for name in ("doomed", "b", "c"))
    cast.play(cast.tournament([doomed, *others]))
    ratings = list(Rating.objects.order_by("pk").values_list("pk", "elo"))
    running = cast.tournament([doomed, others[0]], format="single-elimination")
    challenge = challenges.challenge(cast.owner.pk, others[0], doomed, 2)

    with django_capture_on_commit_callbacks(execute=True):
        bots.delete_bot(doomed.bot)

    assert cast.play(running).status == "finished"
    assert running.matches.get().winner == others[0]
    assert Match.objects.get(pk=challenge.pk).state == "cancelled"
    assert [len(game.record().states()) > 1 for game in Game.objects.all()] == [True] * 6
    assert list(Rating.objects.order_by("pk").values_list("pk", "elo")) == ratings
    assert not default_storage.exists(sources.path_of(doomed.digest))
    assert not GameLog.objects.filter(bot=doomed.bot).exists()
    assert upload(cast, "doomed").bot != doomed.bot


def test_deleting_a_bot_spares_a_file_that_another_also_uploaded(
    cast, django_capture_on_commit_callbacks
):
    doomed, twin = upload(cast, "doomed"), upload(cast, "twin")
    with django_capture_on_commit_callbacks(execute=True):
        bots.delete_bot(doomed.bot)

    assert sources.read_source(twin) == SOURCE


def test_two_closed_accounts_may_have_had_bots_of_one_name(cast):
    versions = [cast.version("same", owner=user) for user in (cast.owner, cast.other)]
    cast.play(cast.tournament(versions))
    for user in (cast.owner, cast.other, cast.organiser):
        bots.close_account(user.pk)

    assert not User.objects.exists()
    assert Game.objects.count() == 2


def test_old_logs_are_dropped_and_their_games_kept(cast, settings):
    old, recent = (cast.play(cast.tournament(2)) for _ in range(2))
    old.games.update(played_at=timezone.now() - timedelta(days=settings.ALOKA_KEEP_LOGS_DAYS + 1))
    retention.drop_old_rows()

    assert Game.objects.count() == 4
    assert [log.game.tournament for log in GameLog.objects.all()] == [recent] * 4
