"""The OpenAPI schema: what all routes share, and the decorator that describes each."""

from collections.abc import Callable
from typing import Any, TypeVar

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema

from golf.api import examples, retries, shapes
from golf.api.problems import MEDIA_TYPE

F = TypeVar("F", bound=Callable[..., Any])

_ERRORS = {
    400: "Not valid, or refused by the rules.",
    401: "No key or token, or a token that is not known.",
    403: "A seat's key on a person's route, or a failed CSRF check.",
    404: "No such thing for you, or a wrong key.",
    409: "The game is not at a point where this can be done.",
    413: "The body is too large.",
    422: "The Idempotency-Key was used for another request.",
    429: "Too many requests: see Retry-After.",
}
CURSOR = OpenApiParameter("cursor", description="Follow a page's `next` rather than build it.")


class Schema(AutoSchema):
    def get_auth(self) -> list[Any]:
        return [{"bearer": []}, {"browser": []}, *([{}] if self._open_to_all() else [])]

    def get_override_parameters(self) -> list[Any]:
        if self.method == "GET":
            return [
                OpenApiParameter("If-None-Match", str, "header", description="An earlier ETag.")
            ]
        if self.method == "POST" and not getattr(self.view, "repeatable", False):
            about = "Any text of your own. A retry with the same one is applied once."
            return [OpenApiParameter(retries.HEADER, str, "header", description=about)]
        return []

    def _get_parameters(self) -> list[Any]:
        parameters = super()._get_parameters()
        for parameter in parameters:
            if example := examples.PARAMETERS.get(parameter["name"]):
                parameter["example"] = example
        return parameters

    def _is_list_view(self, serializer: Any = None) -> bool:
        return False  # each page has a shape of its own

    def _open_to_all(self) -> bool:
        return self.method == "GET" and getattr(self.view, "public", False)


def describe(
    name: str, answer: Any = None, *, status: int = 200, body: Any = None, query: Any = ()
) -> Callable[[F], F]:
    """Describe a method, whose docstring is its text. With no `answer`, it gives 204."""

    def decorate(method: F) -> F:
        responses: dict[Any, Any] = {status: answer} if answer else {204: None}
        if method.__name__ == "get":
            responses[304] = OpenApiResponse(description="Nothing has changed.")
        for code, meaning in _ERRORS.items():
            responses[code, MEDIA_TYPE] = OpenApiResponse(shapes.Problem, meaning)
        return extend_schema(
            operation_id=name,
            summary=name.replace("_", " ").capitalize(),
            tags=[method.__module__.rpartition(".")[2]],
            request=body,
            parameters=list(query),
            responses=responses,
            examples=examples.of(name, status),
        )(method)

    return decorate
