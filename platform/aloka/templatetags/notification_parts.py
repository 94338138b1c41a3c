"""The bell in the header. Only pages for one person have it, so shared pages pay nothing."""

from django import template

from aloka import access
from aloka.accounts.models import User

register = template.Library()

_MOST_COUNTED = 99


@register.inclusion_tag("notifications/bell.html")
def bell(user: User) -> dict[str, object]:
    unread = access.notifications(user).filter(is_read=False)[: _MOST_COUNTED + 1].count()
    return {"unread": f"{_MOST_COUNTED}+" if unread > _MOST_COUNTED else unread}
