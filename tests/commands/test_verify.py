import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from golf.models import Game, Seat
from tests.support.games import start

pytestmark = pytest.mark.django_db

DAMAGE = [
    (Game, "turn", "pink"),
    (Game, "winner", "red"),
    (Game, "step", 9),
    (Game, "length", 1),
    (Game, "deadline", timezone.now()),
    (Seat, "asked", True),
]


@pytest.mark.parametrize(("model", "column", "value"), DAMAGE)
def test_a_projection_that_differs_from_the_log_is_found_and_repaired(model, column, value, capsys):
    start(2).play("blue: end")
    call_command("verify")
    model.objects.update(**{column: value})
    with pytest.raises(CommandError):
        call_command("verify")
    assert column in capsys.readouterr().out
    call_command("verify", "--repair")
    call_command("verify")
