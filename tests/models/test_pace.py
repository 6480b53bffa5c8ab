import pytest
from django.core.exceptions import ValidationError

from golf.models.pace import read_duration


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("90s", 90), (" 2 Days ", 172800), ("1h 30m", 5400), ("1,5 horas", 5400), ("1 día", 86400)],
)
def test_a_duration_is_read_as_people_write_it(text, seconds):
    assert read_duration(text).total_seconds() == seconds


@pytest.mark.parametrize("text", ["", "90", "-1h", "0s", "31d", "2 months", "9999999w", "h"])
def test_a_duration_that_is_unclear_or_out_of_range_is_refused(text):
    with pytest.raises(ValidationError):
        read_duration(text)
