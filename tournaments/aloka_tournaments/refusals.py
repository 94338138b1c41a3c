"""How a service says no."""

from django.utils.translation import gettext


class RefusedError(Exception):
    """A sentence in the user's language. `field` names the input at fault, where one is."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class TooOftenError(RefusedError):
    """Past a rate limit."""

    def __init__(self, message: str, *, retry_after: int | None = None) -> None:
        """`retry_after` is in seconds, where it is known."""
        super().__init__(message)
        self.retry_after = retry_after


def translated(error: Exception) -> str:
    """The message of a Django-free part, in the user's language if it keeps its template apart."""
    template = getattr(error, "template", None)
    if template is None:
        return str(error)
    values = getattr(error, "values", None)
    return gettext(template) % values if values else gettext(template)
