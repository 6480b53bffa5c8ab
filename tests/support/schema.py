"""Reading the API's OpenAPI schema."""

from drf_spectacular.generators import SchemaGenerator


def generate():
    return SchemaGenerator().get_schema(public=True)


def operations(schema):
    """Each operation as its method, its path and its description."""
    return [
        (method.upper(), path, operation)
        for path, methods in schema["paths"].items()
        for method, operation in methods.items()
    ]
