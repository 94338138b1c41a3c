"""Settles the plan of an upload, and gives its files as that plan wants them."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from aloka_sandbox.errors import BuildError, UploadRefusedError
from aloka_sandbox.languages import LANGUAGES
from aloka_sandbox.languages.release_1_0.entries import CANDIDATES, merits
from aloka_sandbox.limits import Limits
from aloka_sandbox.uploads.choices import list_choices
from aloka_sandbox.uploads.opening import Opened, as_source, data_under_old_names, open_files
from aloka_sandbox.uploads.refusals import quote, quote_all
from aloka_sandbox.uploads.upload import AS_1_0, PLAIN, Choice, Contents, Plan, Upload


def inspect_upload(upload: Upload, limits: Limits, dialects: Collection[str] | None = None) -> Plan:
    """The likeliest plan. Raises `UploadRefusedError`, or `BuildError` if there is no entry.

    The dialect's name is checked only if `dialects` is given.
    """
    return _settle(upload, limits, dialects)[1]


def open_upload(
    upload: Upload, limits: Limits, dialects: Collection[str] | None = None
) -> Contents:
    """As `inspect_upload`, with the files in the form that their toolchain wants."""
    opened, plan = _settle(upload, limits, dialects)
    files = {plan.package + path: content for path, content in opened.files.items()}
    if plan.entry not in files:
        raise opened.failure(f"The entry file {quote(plan.entry)} is not in the upload.")
    language = LANGUAGES[plan.language]
    if not opened.only_file:
        files[plan.entry] = as_source(plan.entry, files[plan.entry], language)
    if plan.build != AS_1_0 and not plan.package:
        files |= data_under_old_names(opened, limits)
    return Contents(plan, files, opened.notes, bool(opened.settings.entry))


def choices_for(upload: Upload, limits: Limits) -> list[Choice]:
    """Every plan that is worth a trial, the likeliest first. Raises as `inspect_upload` does."""
    opened = open_files(upload, limits, None)
    try:
        choices = list_choices(opened, limits)
    except BuildError:
        return [Choice(inspect_upload(upload, limits))]
    # What release 1.0.0 would have built is always among them.
    if old := _rescue(upload, limits, opened):
        same = replace(old, build=PLAIN)
        if not any(choice.plan == same for choice in choices):
            return [*choices, Choice(old, is_that_of_1_0=True)]
        return [replace(choice, is_that_of_1_0=choice.plan == same) for choice in choices]
    return choices


def _settle(
    upload: Upload, limits: Limits, dialects: Collection[str] | None
) -> tuple[Opened, Plan]:
    as_1_0 = upload.plan.build == AS_1_0 if upload.plan else upload.is_from_1_0
    opened = open_files(upload, limits, dialects, as_1_0=as_1_0)
    if upload.plan:
        return opened, replace(upload.plan, dialect=opened.settings.dialect)
    try:
        return opened, _plan_of_1_0(opened) if as_1_0 else list_choices(opened, limits)[0].plan
    except BuildError as error:
        if not as_1_0 and (plan := _rescue(upload, limits, opened)):
            return _settle(replace(upload, plan=plan), limits, dialects)
        raise opened.failure(error) from None


def _rescue(upload: Upload, limits: Limits, opened: Opened) -> Plan | None:
    """The plan of release 1.0.0, for an upload that it would have taken."""
    if not (opened.settings.build or opened.settings.flags or opened.only_file):
        with suppress(BuildError, UploadRefusedError):
            return _plan_of_1_0(open_files(upload, limits, None, as_1_0=True))
    return None


def _plan_of_1_0(opened: Opened) -> Plan:
    settings = opened.settings
    if named := opened.named_entry():
        entry, language = named[0], named[1].name
    else:
        names = [name for name in CANDIDATES if settings.language in (None, name)]
        found = {candidate: name for name in names for candidate in CANDIDATES[name](opened.files)}
        most = max(map(merits, found), default=())
        best = [candidate for candidate in found if merits(candidate) == most]
        if len(best) != 1:
            raise BuildError(f"No one entry file was found among {quote_all(opened.files)}.")
        entry, language = best[0].path, found[best[0]]
    plan = Plan(language, entry, settings.dialect, settings.args, build=AS_1_0, top=opened.top)
    return replace(plan, options=settings.options)
