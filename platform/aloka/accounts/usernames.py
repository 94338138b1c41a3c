"""Account names, which differ by more than their letter case."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from aloka.accounts.models import User
from aloka.accounts.name_rules import check_letters
from aloka_engines.spelling import LONGEST_VALUE, fold_name
from aloka_tournaments.models import HiddenText
from aloka_tournaments.stored_text import storable

NAME_LENGTH = 40


def clean_name(text: str) -> str:
    name = User.normalize_username(text).strip()
    if len(name) > NAME_LENGTH:
        raise ValidationError(
            _("A name may have at most %(limit)d characters.") % {"limit": NAME_LENGTH}
        )
    check_letters(name)
    return name


def users_named(name: str) -> list[User]:
    """The account with exactly this name, or else those that differ from it only by case.

    There can be several: names that earlier releases told apart may now fold to one.
    """
    name = User.normalize_username(storable(name[:LONGEST_VALUE]))
    if exact := list(User.objects.filter(username=name)):
        return exact
    # Compared here, since the two databases fold letters outside ASCII in different ways.
    wanted, known = fold_name(name), User.objects.values_list("pk", "username")
    similar = [pk for pk, username in known if fold_name(username) == wanted]
    # A hidden name stays its owner's, who can log in with it.
    hidden = HiddenText.objects.exclude(author=None).values_list("author", "original")
    similar = similar or [pk for pk, original in hidden if fold_name(original) == wanted]
    return list(User.objects.filter(pk__in=similar).order_by("pk"))
