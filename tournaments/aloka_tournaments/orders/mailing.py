"""Hands one mail to the mail server."""

import smtplib
import ssl
from contextlib import closing, suppress
from dataclasses import dataclass, field

from aloka_tournaments.orders.observer import Observer
from aloka_tournaments.orders.workshop import Workshop

# This answer is about the site, not the address, whichever command it follows.
_LOGIN_NEEDED = 530


@dataclass(frozen=True, kw_only=True)
class MailOrder:
    host: str
    port: int
    use_ssl: bool
    use_starttls: bool
    timeout: float | None
    user: str
    password: str = field(repr=False)
    sender: str
    to: str
    message: bytes = field(repr=False)


@dataclass(frozen=True)
class MailOutcome:
    refusal: str = ""
    try_later: bool = False


def carry_out(order: MailOrder, workshop: Workshop, observer: Observer) -> MailOutcome:
    """Raises `OSError` if no other mail would go through either."""
    try:
        _send(order)
    except smtplib.SMTPRecipientsRefused as error:
        return _refused(*error.recipients[order.to])
    except smtplib.SMTPDataError as error:
        return _refused(error.smtp_code, error.smtp_error)
    except OSError as error:
        raise OSError(f"Cannot send mail through ALOKA_EMAIL_URL: {error}") from error
    return MailOutcome()


def _send(order: MailOrder) -> None:
    tls, timeout = ssl.create_default_context(), order.timeout or 10
    server = (
        smtplib.SMTP_SSL(order.host, order.port, timeout=timeout, context=tls)
        if order.use_ssl
        else smtplib.SMTP(order.host, order.port, timeout=timeout)
    )
    with closing(server):
        if order.use_starttls:
            server.starttls(context=tls)
        if order.user and order.password:
            server.login(order.user, order.password)
        server.sendmail(order.sender, [order.to], order.message)
        with suppress(OSError):  # The mail has gone, and a retry would send it twice.
            server.quit()


def _refused(code: int, words: bytes | str) -> MailOutcome:
    answer = f"{code} {words.decode(errors='replace') if isinstance(words, bytes) else words}"
    if code == _LOGIN_NEEDED:
        raise OSError(f"Cannot send mail through ALOKA_EMAIL_URL: {answer}")
    return MailOutcome(refusal=answer) if code >= 500 else MailOutcome(try_later=True)
