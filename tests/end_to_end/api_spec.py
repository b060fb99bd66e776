"""Holds requests to Discord's own OpenAPI description."""

import re
from functools import cache
from pathlib import Path

import orjson
from jsonschema import Draft202012Validator, validators

SPEC = Path(__file__).parents[3] / "shared" / "discord-api-spec" / "openapi.json"
ABSENT = "Discord's OpenAPI description is not at ../shared/discord-api-spec/openapi.json"

# Only their length is limited, so blanking them lets most components be checked once.
_FREE_TEXT = {"content", "custom_id", "description", "label"}
_STANDARD = Draft202012Validator.VALIDATORS
_valid = set()


def disagreements(requests):
    """Describe each way in which these requests depart from the description."""
    return [
        f"{request.method} {request.path}: {fault}"
        for request in requests
        for fault in _faults(request)
    ]


def _faults(request):
    found = next((it for pattern, it in _paths() if pattern.fullmatch(request.path)), {})
    operation = found.get(request.method.lower())
    if operation is None:
        yield "no such route"
        return
    known = {it["name"] for it in operation.get("parameters", ()) if it["in"] == "query"}
    yield from (f"no such parameter: {name}" for name in request.params.keys() - known)
    if body := operation.get("requestBody"):
        schema = body["content"]["application/json"]["schema"]
        errors = _Validator(schema).iter_errors(_blanked(request.json))
        yield from (f"{error.json_path}: {error.message[-300:]}" for error in errors)
    elif request.json is not None:
        yield "a body where none is taken"


@cache
def _spec():
    spec = orjson.loads(SPEC.read_bytes())
    schemas = spec["components"]["schemas"]
    # Discord's documentation allows these two, which its description leaves out.
    schemas["ApplicationCommandUpdateRequest"]["properties"]["nsfw"] = {"type": "boolean"}
    attachment = schemas["MessageAttachmentRequest"]["properties"]
    attachment["id"] = {"anyOf": [attachment["id"], {"type": "integer"}]}
    for schema in schemas.values():
        if "properties" in schema:  # Discord ignores a misspelt field, so nothing else would tell
            schema.setdefault("additionalProperties", False)
    return spec


@cache
def _paths():
    """List each path's pattern and operations, with `@original` ahead of `{message_id}`."""
    paths = sorted(_spec()["paths"].items(), key=lambda it: it[0].count("{"))
    return [(re.compile(re.sub(r"{\w+}", "[^/]+", path)), it) for path, it in paths]


def _blanked(value, name=None):
    if isinstance(value, dict):
        return {key: _blanked(it, key) for key, it in value.items()}
    if isinstance(value, list | tuple):
        return [_blanked(it) for it in value]
    return "x" * len(value) if name in _FREE_TEXT and isinstance(value, str) else value


def _resolved(reference):
    return _spec()["components"]["schemas"][reference.rpartition("/")[2]]


def _reference(validator, reference, instance, _):
    key = reference, orjson.dumps(instance)
    if key not in _valid:
        errors = list(validator.descend(instance, _resolved(reference)))
        if not errors:
            _valid.add(key)
        yield from errors


def _union(keyword):
    """Skip the alternatives whose `type` field rules them out, which is most of the work."""

    def check(validator, alternatives, instance, schema):
        if isinstance(instance, dict) and "type" in instance:
            alternatives = [it for it in alternatives if _may_be(it, instance["type"])]
        if len(alternatives) == 1:
            return validator.descend(instance, alternatives[0])
        return _STANDARD[keyword](validator, alternatives, instance, schema)

    return check


def _may_be(schema, kind):
    schema = _resolved(schema["$ref"]) if "$ref" in schema else schema
    return kind in schema.get("properties", {}).get("type", {}).get("enum", [kind])


_Validator = validators.extend(
    Draft202012Validator, {"$ref": _reference, "oneOf": _union("oneOf"), "anyOf": _union("anyOf")}
)
