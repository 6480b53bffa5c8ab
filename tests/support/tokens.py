"""A personal token, for clients that run outside the test's process."""

from django.contrib.auth.models import update_last_login

from accounts import tokens
from accounts.models import Person


def token_of(address):
    person = Person.objects.at(address)
    update_last_login(None, person)
    return tokens.issue(person, "test")
