"""Checks the stand-in's recorded traffic against GitHub's OpenAPI description.

python -m tests.github.openapi DESCRIPTION TRAFFIC
"""

import json
import sys
from pathlib import Path

from openapi_schema_validator import OAS30Validator

from tests.github.routes import ROUTES


def allow_null(node):
    """The validator lets `nullable` count beside a `type` alone, and GitHub also puts it beside `enum` and `oneOf`."""
    if isinstance(node, dict) and node.get("nullable") is True:
        node.get("enum", []).append(None)
        node.get("oneOf", []).append({"type": "string", "nullable": True, "enum": [None]})
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        allow_null(child)


class Description:
    def __init__(self, path):
        self.spec = json.loads(Path(path).read_bytes())
        allow_null(self.spec)

    def follow(self, node):
        if "$ref" not in node:
            return node
        _, _, kind, name = node["$ref"].split("/")
        return self.spec["components"][kind][name]

    def schema_of(self, part):
        return self.follow(part)["content"]["application/json"]["schema"]

    def misfits(self, schema, value):
        validator = OAS30Validator({**schema, "components": self.spec["components"]})
        return [f"{error.json_path}: {error.message[:200]}" for error in validator.iter_errors(value)]

    def faults(self, exchange):
        if not (operation := self.spec["paths"].get(exchange["path"], {}).get(exchange["verb"].lower())):
            return ["no such operation"]
        parameters = {each["name"]: each["schema"] for each in map(self.follow, operation.get("parameters", ()))}
        faults = [f"no parameter {name}" for name in exchange["query"].keys() - parameters.keys()]
        for name in exchange["query"].keys() & parameters.keys():
            value = exchange["query"][name]
            faults += self.misfits(parameters[name], int(value) if parameters[name]["type"] == "integer" else value)
        if exchange["body"] is not None:
            schema = self.schema_of(operation["requestBody"])
            # The description would let a misspelt optional key pass.
            faults += self.misfits(schema | {"additionalProperties": False}, exchange["body"])
        if response := operation["responses"].get(str(exchange["status"])):
            faults += self.misfits(self.schema_of(response), exchange["reply"])
        elif not exchange["injected"] and exchange["status"] not in (401, 403):  # which any operation can give
            faults.append(f"no response {exchange['status']}")
        return faults


def main(description, traffic):
    described = Description(description)
    exchanges = [json.loads(line) for line in set(Path(traffic).read_text().splitlines())]
    faults = {f"{e['verb']} {e['path']}: {fault}" for e in exchanges for fault in described.faults(e)}
    used = {(e["verb"], e["path"]) for e in exchanges if e["status"] < 300}
    faults |= {f"{route.verb} {route.template}: never used" for route in ROUTES if route[:2] not in used}
    print(
        *sorted(faults),
        f"{len(exchanges):,} distinct exchanges, {len(used)} operations, {len(faults)} faults",
        sep="\n",
    )
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
