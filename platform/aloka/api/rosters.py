"""Importing a club's roster."""

from django.http import HttpRequest
from ninja import Field, File, Router, Schema
from ninja.files import UploadedFile

from aloka.api.auth import TokenAuth
from aloka.api.clubs import find_club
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
    return import_file(find_club(request, id, staff_only=True), file)
