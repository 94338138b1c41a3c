"""The QR codes on a projector."""

import segno
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

from aloka.pages.common.site_address import site_address
from aloka.visited_tournaments import tournament_url
from aloka_tournaments.models import Tournament


def qr_code(request: HttpRequest, tournament: Tournament, join_code: str = "") -> SafeString:
    """It leads to the tournament's page. Dark on white in both themes, as cameras expect."""
    address = site_address(request) + tournament_url(tournament, join_code)
    code = segno.make_qr(address, error="m")
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
