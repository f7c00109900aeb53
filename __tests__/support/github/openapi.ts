import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import Ajv from "ajv";
import addFormats from "ajv-formats";

const path = createRequire(import.meta.url).resolve("@octokit/openapi/generated/api.github.com.json");
const description = JSON.parse(readFileSync(path, "utf8"));

const strict = addFormats(new Ajv({ strict: false }));
const coercing = addFormats(new Ajv({ strict: false, coerceTypes: true }));

const follow = (node) =>
  node.$ref
    ?.split("/")
    .slice(1)
    .reduce((parent, key) => parent[key], description) ?? node;

// Where two templates match, the one with fewer variables is meant.
const routes = Object.entries(description.paths)
  .map(([template, methods]) => ({
    methods,
    variables: [...template.matchAll(/{(.+?)}/g)].map(([, name]) => name),
    pattern: new RegExp(`^${template.replace(/{.+?}/g, "([^/]+)")}$`),
  }))
  .sort((a, b) => a.variables.length - b.variables.length);

/** GitHub's own example of an object, such as `pull-request`. */
export const example = (name) => structuredClone(description.components.examples[name].value);

/** The id and parameters of the operation that a request calls. Throws if GitHub's description does not allow it. */
export function operationOf(method, url, body) {
  const route = routes.find(({ pattern, methods }) => methods[method.toLowerCase()] && pattern.test(url.pathname));
  if (!route) throw new Error(`GitHub has no ${method} ${url.pathname}`);
  const operation = route.methods[method.toLowerCase()];
  const [, ...values] = url.pathname.match(route.pattern);
  const parameters = Object.fromEntries([
    ...route.variables.map((name, index) => [name, decodeURIComponent(values[index])]),
    ...url.searchParams,
  ]);
  const declared = (operation.parameters ?? []).map(follow);
  check(coercing, parameters, {
    type: "object",
    properties: Object.fromEntries(declared.map(({ name, schema }) => [name, follow(schema)])),
    required: declared.filter(({ required }) => required).map(({ name }) => name),
  });
  check(strict, body, operation.requestBody?.content["application/json"].schema ?? { type: "object" });
  return { id: operation.operationId, parameters };
}

function check(ajv, value, schema) {
  if (!ajv.validate({ ...schema, additionalProperties: false }, value)) throw new Error(ajv.errorsText());
}
