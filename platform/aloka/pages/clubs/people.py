"""Finding the account that staff name, for the form and for the API."""

from django.utils.translation import gettext as _

from aloka.accounts.models import User
from aloka.accounts.usernames import NAME_LENGTH, users_named
from aloka_tournaments.refusals import RefusedError
from aloka_tournaments.stored_text import storable


def user_to_add(name: str) -> User:
    found = [user for user in users_named(name.strip()) if user.is_active]
    if len(found) == 1:
        return found[0]
    if found:
        message = _("Several accounts have a name like “%(name)s”. Type it with its exact case.")
    else:
        message = _("There is no account “%(name)s”.")
    raise RefusedError(message % {"name": storable(name[:NAME_LENGTH])}, "user")
