// Compiles the JSON Schema as a port in JavaScript would, with all strict checks on.
import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";

const file = new URL("../docs/porting/schema.json", import.meta.url);
new Ajv2020({ strict: true }).compile(JSON.parse(readFileSync(file, "utf8")));
