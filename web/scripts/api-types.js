// Writes the API's types from the server's OpenAPI document.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import process from "node:process";
import openapiTS, { astToString } from "openapi-typescript";
import ts from "typescript";

const PRINT = "import json; from evenhand.server.app import openapi_document; print(json.dumps(openapi_document()))";
const python = process.env.EVENHAND_PYTHON ?? "../.venv/bin/python";
const api = JSON.parse(execFileSync(python, ["-c", PRINT], { encoding: "utf8", maxBuffer: Infinity }));
const { schemas } = api.components;

function schemasUsedBy(part, found = new Set()) {
  for (const [, name] of JSON.stringify(part).matchAll(/#\/components\/schemas\/([^"]+)/g)) {
    if (!found.has(name)) schemasUsedBy(schemas[name], found.add(name));
  }
  return found;
}

// An answer has all its fields, those with a default too.
const operations = Object.values(api.paths).flatMap(Object.values);
const sent = schemasUsedBy(operations.map((operation) => operation.requestBody));
for (const [name, schema] of Object.entries(schemas)) {
  if (!sent.has(name) && schema.properties) schema.required = Object.keys(schema.properties);
}

const isFile = (schema) => schema.format === "binary" || schema.contentMediaType === "application/octet-stream";
const types = await openapiTS(api, {
  defaultNonNullable: false,
  transform: (schema) => (isFile(schema) ? ts.factory.createTypeReferenceNode("Blob") : undefined),
});
writeFileSync("src/api/schema.d.ts", astToString(types));
