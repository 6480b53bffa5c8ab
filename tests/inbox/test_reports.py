import pytest

from golf.inbox.message import Report, read_message

OURS = "Message-ID: <ours@example.com>\nTo: Ana <ana@example.com>\n"


def report(kind, fields, returned="message/rfc822"):
    return (
        f"To: play@example.com\nContent-Type: multipart/report; boundary=b\n\n"
        f"--b\n\nAbout your mail.\n--b\nContent-Type: message/{kind}\n\n{fields}\n"
        f"--b\nContent-Type: {returned}\n\n{OURS}\npass\n--b--\n"
    ).encode()


def bounce(action="failed", status="5.1.1", kind="delivery-status", **options):
    fields = (
        "Reporting-MTA: dns; mx.example.com\n\n"
        "Final-Recipient: rfc822; luis@example.com\nAction: delivered\nStatus: 2.0.0\n\n"
        f"Final-Recipient: rfc822;Ana@example.com\nAction: {action}\nStatus: {status}\n"
    )
    return report(kind, fields, **options)


def complaint(kind="abuse"):
    return report("feedback-report", f"Feedback-Type: {kind}\nVersion: 1\n")


@pytest.mark.parametrize(
    "raw",
    [
        bounce(),
        bounce().replace(b"\n", b"\r\n"),
        bounce(returned="text/rfc822-headers"),
        bounce(kind="global-delivery-status", returned="message/global"),
        f"To: play@example.com\nX-Failed-Recipients: ana@example.com\n\nA copy:\n\n{OURS}".encode(),
    ],
    ids=["standard", "crlf", "headers only", "international", "exim"],
)
def test_a_permanent_failure_names_the_address_and_our_mail(raw):
    incoming = read_message(raw)
    assert incoming.automatic
    assert incoming.report == Report("bounced", ["ana@example.com"], ["<ours@example.com>"])


def test_a_complaint_names_the_address_and_our_mail():
    expected = Report("complained", ["ana@example.com"], ["<ours@example.com>"])
    assert read_message(complaint()).report == expected


@pytest.mark.parametrize(
    "raw",
    [
        bounce("delayed", "4.4.1"),
        b"X-Failed-Recipients: ana@example.com\n" + bounce("failed", "4.2.2"),
        complaint("not-spam"),
        complaint("auth-failure"),
        report("disposition-notification", "Disposition: manual-action; displayed"),
    ],
    ids=["delay", "temporary", "not spam", "dmarc", "read receipt"],
)
def test_other_reports_are_only_automatic(raw):
    incoming = read_message(raw)
    assert (incoming.automatic, incoming.report) == (True, None)


@pytest.mark.parametrize(
    "rest",
    [
        "Auto-Submitted: auto-replied",
        "Auto-Submitted: Auto-Generated (cron)",
        "Precedence: bulk",
        "X-Autoreply: yes",
        "X-Auto-Response-Suppress: All",
        "List-Id: <golf.example.com>",
        "Return-Path: <>",
        "From: MAILER-DAEMON",
        "From: Mail system <mailer-daemon@example.com>",
        "Subject: Automatic reply: Your turn",
        "Subject: =?iso-8859-1?q?Respuesta_autom=E1tica:?= Tu turno",
        "Content-Disposition: reaction",
        "Content-Type: multipart/alternative; boundary=b\n\n"
        "--b\nContent-Type: text/vnd.google.email-reaction+json",
        "\n[like] Ana reacted to your message:",
        "\n⛳ Chaotic Golf",
    ],
)
def test_mail_from_a_machine_is_automatic(rest):
    assert read_message(f"To: play@example.com\n{rest}\n\npass".encode()).automatic


@pytest.mark.parametrize(
    "rest",
    [
        "Auto-Submitted: no",
        "Subject: Re: Out of office league",
        "Return-Path: <ana@example.com>",
        "X-Auto-Response-Suppress: DR, OOF, AutoReply",
        "\n> ⛳ Chaotic Golf",
    ],
)
def test_mail_from_a_person_is_not(rest):
    assert not read_message(f"To: play@example.com\n{rest}\n\npass".encode()).automatic
