from typing import ClassVar
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models

MAX_NAME_LENGTH = 40


class PersonManager(BaseUserManager["Person"]):
    def at(self, address: str, **defaults: str) -> "Person":
        """The person with this address, who is created with `defaults` if they are new."""
        return self.get_or_create(email=address.lower(), defaults=defaults)[0]


class Person(AbstractBaseUser):
    """Anyone whom the service knows by address, whether or not they have ever signed in."""

    email = models.EmailField(unique=True)
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    language = models.CharField(max_length=8, default=settings.LANGUAGE_CODE)
    time_zone = models.CharField(max_length=64, blank=True)  # empty until it is known
    refuses_invitations = models.BooleanField(default=False)
    is_operator = models.BooleanField(default=False, db_default=False)  # may use the admin
    created_at = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[PersonManager] = PersonManager()

    USERNAME_FIELD = "email"

    def __str__(self) -> str:
        return self.display_name

    @property
    def display_name(self) -> str:
        """What fellow players call them."""
        return self.name or self.email.partition("@")[0][:MAX_NAME_LENGTH]

    @property
    def public_name(self) -> str:
        """For strangers: no name made from an address, nor an address pasted as a name."""
        return "" if "@" in self.name else self.name

    @property
    def has_account(self) -> bool:
        """Whether they have ever signed in, and so confirmed their address."""
        return self.last_login is not None

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")


class Link(models.Model):
    """A link that was mailed to an address, and that proves it once."""

    digest = models.CharField(primary_key=True, max_length=64)  # of the token, which is not kept
    address = models.EmailField(db_index=True)
    # Who wants to move to the address. A link with nobody here signs in.
    mover = models.ForeignKey(Person, models.CASCADE, null=True, related_name="+")
    destination = models.TextField(blank=True)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"link until {self.expires_at}"


class Tally(models.Model):
    """How much of one limit one subject has used."""

    digest = models.CharField(primary_key=True, max_length=64)
    used = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.used} until {self.expires_at}"


class Token(models.Model):
    """Lets a program act as its person in the API."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name
