"""Hands one mail to the mail server."""

import smtplib
import ssl
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field

from aloka_tournaments.orders.observer import Observer
from aloka_tournaments.orders.workshop import Workshop

# This answer is about the site, not the address, whichever command it follows.
_LOGIN_NEEDED = 530
_FAULT = "Cannot send mail through ALOKA_EMAIL_URL: {}"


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
    fault: str = ""
    """No other mail would go through either, and this one has surely not gone."""


def carry_out(order: MailOrder, workshop: Workshop, observer: Observer) -> MailOutcome:
    """Raises `OSError` if the connection broke, so that nobody knows whether the mail has gone."""
    with ExitStack() as stack:
        try:
            server = _connect(order, stack)
        except OSError as error:
            return MailOutcome(fault=_FAULT.format(error))
        try:
            server.sendmail(order.sender, [order.to], order.message)
        except smtplib.SMTPRecipientsRefused as error:
            return _refused(*error.recipients[order.to])
        except smtplib.SMTPDataError as error:
            return _refused(error.smtp_code, error.smtp_error)
        except smtplib.SMTPSenderRefused as error:
            return MailOutcome(fault=_FAULT.format(error))
        except OSError as error:
            raise OSError(_FAULT.format(error)) from error
        with suppress(OSError):  # The mail has gone, and a retry would send it twice.
            server.quit()
    return MailOutcome()


def _connect(order: MailOrder, stack: ExitStack) -> smtplib.SMTP:
    tls, timeout = ssl.create_default_context(), order.timeout or 10
    server = (
        smtplib.SMTP_SSL(order.host, order.port, timeout=timeout, context=tls)
        if order.use_ssl
        else smtplib.SMTP(order.host, order.port, timeout=timeout)
    )
    stack.enter_context(closing(server))
    if order.use_starttls:
        server.starttls(context=tls)
    server.ehlo_or_helo_if_needed()
    if order.user and order.password:
        server.login(order.user, order.password)
    return server


def _refused(code: int, words: bytes | str) -> MailOutcome:
    answer = f"{code} {words.decode(errors='replace') if isinstance(words, bytes) else words}"
    if code == _LOGIN_NEEDED:
        return MailOutcome(fault=_FAULT.format(answer))
    return MailOutcome(refusal=answer) if code >= 500 else MailOutcome(try_later=True)
