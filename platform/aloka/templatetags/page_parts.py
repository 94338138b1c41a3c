"""Small pieces that any page may use."""

from datetime import UTC, datetime, timedelta
from urllib.parse import urlencode

from allauth.account.adapter import get_adapter
from django import template
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

register = template.Library()


@register.simple_tag
def icon(name: str) -> str:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("img/icons.svg"),
        name,
    )


@register.filter
def local_time(moment: datetime | None) -> str:
    """In UTC, until `site.js` rewrites it in the reader's zone."""
    if not moment:
        return ""
    return format_html(
        '<time datetime="{}" data-local="textContent">{} UTC</time>',
        moment.isoformat(timespec="seconds"),
        date_format(moment.astimezone(UTC), "j M Y, H:i"),
    )


@register.filter
def relative_time(moment: datetime | None) -> str:
    """Such as "3 hours ago", with the exact time as its tooltip."""
    if not moment:
        return ""
    is_recent = timedelta(0) <= timezone.now() - moment < timedelta(minutes=1)
    return format_html(
        '<time datetime="{}" data-local="title">{}</time>',
        moment.isoformat(timespec="seconds"),
        _("just now") if is_recent else naturaltime(moment),
    )


@register.simple_tag(takes_context=True)
def current_under(context: template.Context, *prefixes: str) -> str:
    """Marks a link as the current one when the page's path starts with one of the prefixes."""
    request = context.get("request")
    is_current = request and request.path.startswith(prefixes)
    return mark_safe('aria-current="true"' if is_current else "")


@register.simple_tag(takes_context=True)
def login_url(context: template.Context) -> str:
    """The login page, which then leads back to this one."""
    request = context["request"]
    url = reverse("account_login")
    if request.path == "/" or request.path.startswith("/account/"):
        return url
    return f"{url}?{urlencode({'next': request.get_full_path()})}"


@register.simple_tag(takes_context=True)
def sign_up_is_open(context: template.Context) -> bool:
    return bool(get_adapter().is_open_for_signup(context["request"]))
