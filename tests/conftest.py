import pytest

pytest_plugins = ["tests.support.installation", "tests.support.servers", "tests.support.skips"]


@pytest.fixture(autouse=True)
def _own_mail_directory(settings, tmp_path):
    settings.GOLF_MAIL_DIR = tmp_path / "mail"
