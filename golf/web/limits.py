"""Refusing a request that is too large before any of it is read."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from golf.record import MAX_BYTES, MAX_MEGABYTES

MAX_BODY = MAX_BYTES + 64 * 1024  # the largest upload, with its form around it

Handler = Callable[[HttpRequest], HttpResponse]


def body_limit(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        if request.path.startswith("/api/"):  # which has its own limits, and its own answer
            return get_response(request)
        if length.isdecimal() and (len(length) > 12 or int(length) > MAX_BODY):
            return render(request, "413.html", {"megabytes": MAX_MEGABYTES}, status=413)
        return get_response(request)

    return middleware
