"""The OpenAPI schema, its examples, and the page that shows it."""

import io
import json

import jsonschema_rs
import pytest
from django.core.management import call_command
from drf_spectacular.drainage import GENERATOR_STATS
from playwright.sync_api import expect

from tests.support.schema import generate, operations
from tests.support.waiting import PATIENCE


def strict(node):
    """OpenAPI 3.0's dialect as JSON Schema, in which a field that is not described is an error."""
    if isinstance(node, list):
        return [strict(item) for item in node]
    if not isinstance(node, dict):
        return node
    node = {key: strict(value) for key, value in node.items()}
    if "properties" in node:
        node["additionalProperties"] = False
    return {"anyOf": [node, {"type": "null"}]} if node.pop("nullable", False) else node


def examples_of(operation):
    """Each example with its schema, and its status or "request"."""
    parts = operation["responses"] | {"request": operation.get("requestBody", {})}
    for where, part in parts.items():
        for content in part.get("content", {}).values():
            for example in content.get("examples", {}).values():
                yield where, content["schema"], example["value"]


@pytest.fixture(scope="module")
def schema():
    return json.loads(json.dumps(generate()))


def test_the_schema_is_valid_and_generates_with_no_warnings():
    GENERATOR_STATS.reset()
    output = io.StringIO()
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=output)
    assert "operationId: make_move" in output.getvalue()


def test_every_example_fits_its_schema(schema):
    components, faults = {"components": strict(schema["components"])}, []
    for _method, _path, operation in operations(schema):
        for where, shape, value in examples_of(operation):
            errors = jsonschema_rs.Draft4Validator(strict(shape) | components).iter_errors(value)
            faults += [(operation["operationId"], where, error.message) for error in errors]
    assert faults == []


def test_the_main_answers_have_examples(schema):
    shown = {
        shape["$ref"].rpartition("/")[2]
        for _method, _path, operation in operations(schema)
        for _where, shape, _value in examples_of(operation)
    }
    main = {"View", "GameSummaryPage", "StepPage", "PastPosition", "Preview", "Place", "Problem"}
    assert main <= shown


def test_the_docs_page_shows_every_operation_and_loads_only_from_here(site, new_page, schema):
    page, asked = new_page(), []

    def keep_local(route):
        asked.append(route.request.url)
        return route.continue_() if asked[-1].startswith(f"{site}/") else route.abort()

    page.route("**/*", keep_local)
    page.goto(f"{site}/api/v1/docs/")
    expect(page.locator(".opblock")).to_have_count(len(operations(schema)), timeout=PATIENCE * 1000)
    move = page.locator(".opblock", has_text="Make move")
    move.locator(".opblock-summary-control").click()
    expect(move).to_contain_text("card_not_held", timeout=PATIENCE * 1000)
    assert [url for url in asked if not url.startswith(f"{site}/")] == []
