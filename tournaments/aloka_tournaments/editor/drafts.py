"""A draft's life: it begins as a starter or a version, and is submitted as a version."""

import io
import json
import re
import zipfile
from datetime import datetime
from itertools import count
from pathlib import PureWindowsPath

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from aloka_sandbox.languages import language_of
from aloka_sandbox.languages.release_1_0.layout import is_settings_file
from aloka_sandbox.uploads import Plan, Upload
from aloka_sandbox.uploads.aloka_toml import SETTINGS_FILE, read_settings
from aloka_sandbox.uploads.encodings import plain_text
from aloka_tournaments import input_checks
from aloka_tournaments.bots.managing import clean_bot_name
from aloka_tournaments.bots.similar_names import namesakes
from aloka_tournaments.bots.uploads import upload_version
from aloka_tournaments.bots.version_files import files_of
from aloka_tournaments.clubs.sharing import bots_of
from aloka_tournaments.editor.draft_files import check_limits, clean_path, new_file
from aloka_tournaments.models import Club, Draft, DraftFile, Version
from aloka_tournaments.refusals import RefusedError


def start_draft(
    owner_id: int, ruleset: str, language: str, files: dict[str, bytes], club: Club | None = None
) -> Draft:
    """Its name is one that no bot or draft of the owner has, so Submit makes a new bot."""
    taken = {
        *bots_of(owner_id).values_list("name", flat=True),
        *Draft.objects.filter(owner=owner_id).values_list("name", flat=True),
    }
    names = (_("my-bot") + (f"-{number}" if number > 1 else "") for number in count(1))
    name = next(name for name in names if name not in taken)
    ruleset = input_checks.clean_ruleset(ruleset)
    return _create(
        Draft(owner_id=owner_id, name=name, ruleset=ruleset, language=language, club=club), files
    )


def open_version(owner_id: int, version: Version) -> Draft:
    """A draft that is the same as this version. It is made only if there is none yet."""
    same = Draft.objects.filter(owner=owner_id, version=version, revision=F("version_revision"))
    if draft := same.first():
        return draft
    files = files_of(version)
    sources = [path for path in files if language_of(path) and not path.lower().endswith(".jar")]
    if not sources:
        raise RefusedError(_("%(version)s has no source code to edit.") % {"version": version})
    # A build may keep the bytes of an old encoding, but the editor writes only UTF-8.
    files |= {path: plain_text(files[path]) for path in sources}
    draft = Draft(
        owner_id=owner_id,
        name=version.bot.name,
        ruleset=version.bot.ruleset,
        club_id=version.bot.club_id,
        language=version.language,
        archive_name=PureWindowsPath(version.filename).name.partition(".")[0][:100] + ".zip",
        top=version.plan["top"] if version.plan else "",
        version=version,
    )
    return _create(draft, _with_settings(files, version))


def pack(draft: Draft) -> Upload:
    """The same files give the same bytes, so a draft that has not changed is not built again."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, content in draft.files.order_by("path").values_list("path", "content"):
            member = zipfile.ZipInfo(draft.top + path)
            member.external_attr = 0o100644 << 16
            archive.writestr(member, bytes(content), zipfile.ZIP_DEFLATED)
    return Upload(draft.archive_name, packed.getvalue())


def submit(
    draft: Draft,
    name: str,
    *,
    note: str,
    activate: bool,
    exempt: bool,
    club: Club | None = None,
    at: datetime | None = None,
) -> Version:
    name = clean_bot_name(name)
    similar = [bot.name for bot in namesakes(draft.owner_id, draft.ruleset, name)]
    if similar and name not in similar:
        message = _(
            "You already have a bot named “%(name)s”. Type that name exactly to add a version "
            "to it, or choose another name."
        )
        raise RefusedError(message % {"name": similar[0]}, "name")
    version = upload_version(
        draft.owner_id,
        name,
        draft.ruleset,
        pack(draft),
        exempt=exempt,
        activate=activate,
        note=note,
        club=club,
        at=at,
    )
    Draft.objects.filter(pk=draft.pk).update(
        name=name, club=version.bot.club_id, version=version, version_revision=draft.revision
    )
    return version


@transaction.atomic
def _create(draft: Draft, files: dict[str, bytes]) -> Draft:
    check_limits(len(files), sum(map(len, files.values())))
    get_user_model().objects.select_for_update(no_key=True).get(pk=draft.owner_id)
    if Draft.objects.filter(owner=draft.owner_id).count() >= settings.ALOKA_MAX_DRAFTS:
        message = _("You may keep at most %(limit)d drafts. Delete one first.")
        raise RefusedError(message % {"limit": settings.ALOKA_MAX_DRAFTS})
    draft.save(force_insert=True)
    named = {clean_path(path): content for path, content in files.items()}
    DraftFile.objects.bulk_create(new_file(draft, *file) for file in named.items())
    return draft


def _with_settings(files: dict[str, bytes], version: Version) -> dict[str, bytes]:
    """Writes in aloka.toml what the upload form or the trial chose, where the author can see it."""
    chosen = {"language": version.language, "entry": version.entry, "dialect": version.dialect}
    if version.plan and not (plan := Plan.from_dict(version.plan)).manifest and not plan.target:
        chosen["entry"] = plan.entry.removeprefix(plan.package)
    name = next((path for path in files if "/" not in path and is_settings_file(path)), "")
    text = plain_text(files.get(name, b"")).decode()
    written = read_settings(Upload("", b""), text.encode(), None)
    for key, value in reversed(chosen.items()):
        if value and value != getattr(written, key):
            if getattr(written, key):
                text = re.sub(rf"""(?m)^\s*["']?{key}["']?\s*=.*\n?""", "", text, count=1)
            text = f"{key} = {json.dumps(value, ensure_ascii=False)}\n{text}"
    return files | {name or SETTINGS_FILE: text.encode()}
