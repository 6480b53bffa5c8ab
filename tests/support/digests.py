"""Players who take a daily digest."""

from accounts.models import Person
from golf.models import Reach
from golf.notify import digest


def take_digest(colour, hour):
    digest.choose(Reach.of(Person.objects.at(f"{colour}@example.com")), hour)
