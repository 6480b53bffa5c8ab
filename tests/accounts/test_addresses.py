import pytest
from django.core.exceptions import ValidationError

from accounts.addresses import one_line, read_addresses


@pytest.mark.parametrize(
    "text",
    [
        "a@example.com, b@example.com",
        "a@example.com;b@example.com;",
        "A@Example.COM\r\n\r\n b@example.com\n",
        "a@example.com\u00a0b@example.com a@example.com",
        "a@example.com and b@example.com.",
        "\ufeffmailto:a@example.com\t<b@example.com>",
        "- a@example.com\n- b@example.com",
        "a@example.com <a@example.com>, 'b@example.com' <b@example.com>",
        '"a@example.com" <a@example.com>, B <b@example.com>',
        'Uno, A <a@example.com>; "Dos, B" <b@example.com>',
        "A Uno <a@example.com>, B Dos <b@example.com>",
        "A Uno <a@example.com> B Dos <b@example.com>",
        "a@example.com, B Dos <b@example.com>",
        "a@example.com <b@example.com>",
    ],
)
def test_a_pasted_list_gives_each_address_once(text):
    assert [found.address for found in read_addresses(text)] == ["a@example.com", "b@example.com"]


def test_names_are_kept():
    found = read_addresses('"Uno, A" <a@example.com>, B Ñ <b@example.com>, c@example.com')
    assert [addressee.name for addressee in found] == ["Uno, A", "B Ñ", ""]


@pytest.mark.parametrize("bad", ["bob", "b@example", "b@@example.com", "=?utf-8?q?b?=@example.com"])
def test_what_is_not_an_address_is_named(bad):
    with pytest.raises(ValidationError) as error:
        read_addresses(f"a@example.com, {bad}")
    assert bad in error.value.messages[0]


def test_a_line_holds_nothing_that_could_break_a_header():
    assert one_line("a\r\nBcc: b\x00\u202e c") == "a Bcc: b c"
