from concurrent.futures import ThreadPoolExecutor
from email import message_from_bytes, policy
from threading import Barrier

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import send_mail

from golf.config import datadir, mail


def test_simultaneous_first_starts_agree_on_one_private_secret(tmp_path):
    directory = tmp_path / "data"
    together = Barrier(8)

    def first_start(_):
        together.wait()
        datadir.prepare(directory)
        return datadir.secret(directory / "secret_key")

    with ThreadPoolExecutor(8) as pool:
        [secret] = set(pool.map(first_start, range(8)))

    assert len(secret) >= 50
    [file] = directory.iterdir()
    assert (directory.stat().st_mode & 0o777, file.stat().st_mode & 0o777) == (0o700, 0o600)


def test_an_emptied_secret_is_reported_and_not_replaced(tmp_path):
    (tmp_path / "secret_key").write_text("\n")
    with pytest.raises(ImproperlyConfigured, match="is empty"):
        datadir.secret(tmp_path / "secret_key")


def test_each_mail_is_one_file_and_names_sort_by_time(settings):
    settings.EMAIL_BACKEND = mail.FILE_BACKEND
    subjects = [f"¡NO! {number}" for number in range(12)]
    for subject in subjects:
        assert send_mail(subject, "Te toca.", None, ["ana@example.com"]) == 1

    files = sorted(settings.GOLF_MAIL_DIR.iterdir())
    assert {file.suffix for file in files} == {".eml"}
    messages = [message_from_bytes(file.read_bytes(), policy=policy.default) for file in files]
    assert [message["Subject"] for message in messages] == subjects
