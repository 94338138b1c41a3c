"""Importing a club's roster."""

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, File, Router, Schema
from ninja.errors import HttpError
from ninja.files import UploadedFile

from aloka import access
from aloka.api.auth import TokenAuth, token_holder
from aloka_tournaments.clubs.rosters.importing import import_file

router = Router(tags=["Clubs"])


class RosterOut(Schema):
    added: int
    updated: int = Field(description="Members whose name, address, student id or team changed.")
    unchanged: int
    skipped: list[int] = Field(description="The lines of totals and of repeated rows.")


@router.post("clubs/{int:id}/roster", response=RosterOut, auth=TokenAuth())
def import_roster(request: HttpRequest, id: int, file: File[UploadedFile]) -> object:
    """For the club's staff. CSV, xlsx or ods. If any row is wrong, nothing is imported."""
    user = token_holder(request)
    if (club := access.clubs(user).filter(pk=id).first()) is None:
        raise HttpError(404, _("There is no club %(id)d.") % {"id": id})
    if not access.manages(user, club.pk):
        raise HttpError(403, _("Only the club’s staff can do this."))
    return import_file(club, file)
