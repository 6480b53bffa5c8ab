"""A provider's webhooks. Anymail checks the caller and reads the events, and we act on them."""

import logging
from typing import Any

from anymail.signals import AnymailInboundEvent, EventType, RejectReason
from django.core.exceptions import BadRequest
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest

from accounts.models import Person
from golf.inbox import probe
from golf.models import Reach
from golf.notify.suppression import stop_mail

logger = logging.getLogger(__name__)

_NOT_THE_ADDRESS = (RejectReason.BLOCKED, RejectReason.SPAM, RejectReason.TIMED_OUT)


def view_for(anymail_view: Any) -> Any:
    """Anymail's view, with its events handed to us instead of to a signal."""

    class Webhook(anymail_view):  # type: ignore[misc]
        def parse_events(self, request: HttpRequest) -> list[Any]:
            try:
                events = super().parse_events(request)
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
                raise BadRequest(f"Not a {self.esp_name} event: {type(error).__name__}") from None
            for event in events:
                _take(event, self.esp_name)
            return []

    return Webhook.as_view()


def _take(event: Any, provider: str) -> None:
    try:
        if isinstance(event, AnymailInboundEvent):
            _take_mail(event.message)
        elif reason := _reason_to_stop(event, provider):
            for person in Person.objects.filter(email=(event.recipient or "").strip().lower()):
                stop_mail(person, reason)
    except (OperationalError, InterfaceError):
        raise  # The provider sends the batch again, and what was done already counts once.
    except Exception as error:
        logger.warning("Skipped an event from %s: %s", provider, type(error).__name__)


def _take_mail(message: Any) -> None:
    if message is None:  # Amazon SES, when its rule is not set to pass the content on
        return
    # Where a provider gives no raw MIME, Anymail has built a message from its fields.
    raw = message.as_bytes(policy=message.policy.clone(max_line_length=0, refold_source="none"))
    probe.receive(raw, [message.envelope_recipient] if message.envelope_recipient else [])


def _reason_to_stop(event: Any, provider: str) -> Reach.Stopped | None:
    if event.event_type == EventType.COMPLAINED:
        # Amazon SES also reports it as a complaint when someone says that a mail is not spam.
        return None if event.description == "not-spam" else Reach.Stopped.COMPLAINED
    if event.event_type == EventType.REJECTED:  # by the provider, which has seen it fail before
        dead = event.reject_reason in (RejectReason.INVALID, RejectReason.BOUNCED)
    else:
        dead = event.event_type == EventType.BOUNCED and _is_hard(event, provider)
    return Reach.Stopped.BOUNCED if dead else None


def _is_hard(event: Any, provider: str) -> bool:
    """Anymail calls most providers' soft bounces "bounced" too, so ask the event as it came."""
    raw = event.esp_event
    match provider.lower():
        case "amazon ses":
            return bool(event.description.startswith("Permanent"))
        case "brevo" | "sendinblue" | "mandrill":
            return bool(raw.get("event") != "soft_bounce")
        case "mailersend":
            return "soft_bounced" not in raw.get("type", "")
        case "postmark":
            return "HardBounce" in (raw.get("Type"), raw.get("SuppressionReason"))
        case "resend":
            return bool(raw["data"].get("bounce", {}).get("type", "Permanent") == "Permanent")
        case "sendgrid":
            return raw.get("type") not in ("blocked", "expired")
        case "sparkpost":
            return any(part.get("bounce_class") in ("10", "30") for part in raw["msys"].values())
    return event.reject_reason not in _NOT_THE_ADDRESS
