import pytest
from django.core.mail import get_connection

from golf.config import mail
from tests.support.replying import blue_to_play

KEYS = ("API_KEY", "API_TOKEN", "SERVER_TOKEN", "SECRET_KEY", "PROJECT_ID", "API_URL")
# All but amazon_ses, which needs boto3 and takes the message as it is.
PROVIDERS = (
    "brevo mailersend mailgun mailjet mailtrap mandrill postal postmark resend scaleway "
    "sendgrid sparkpost unisender_go"
)


@pytest.mark.filterwarnings("ignore::anymail.exceptions.AnymailNotSupportedWarning")
@pytest.mark.parametrize("provider", PROVIDERS.split())
def test_anymail_can_express_a_prompt_for_each_provider(db, post, settings, monkeypatch, provider):
    blue_to_play()
    prompt = post()[0]
    monkeypatch.setenv("GOLF_MAIL_PROVIDER", provider)
    for key in KEYS:
        monkeypatch.setenv(f"ANYMAIL_{provider.upper()}_{key}", "unused")
    chosen = mail.backend_settings()
    settings.ANYMAIL = chosen["ANYMAIL"]
    backend = get_connection(chosen["EMAIL_BACKEND"])
    payload = backend.build_message_payload(prompt, backend.send_defaults)
    assert prompt.reply_to[0] in str(payload.serialize_data())
