"use strict";

// Writes the generated parts of the bindings, which are not committed.
//
//   node scripts/bindings/generate.js CLANG

const fs = require("node:fs");
const path = require("node:path");

const { writeCSharp } = require("./csharp");
const { readApi } = require("./header");
const { writeJavaScript } = require("./javascript");
const { layoutAssertions } = require("./layout");

const api = readApi(process.argv[2]);
const files = {
  "runtime/web/api.js": writeJavaScript(api),
  "runtime/dotnet/Api.cs": writeCSharp(api),
  "build/bindings/layout-32.c": layoutAssertions(api, 4),
  "build/bindings/layout-64.c": layoutAssertions(api, 8),
  "build/bindings/exports.txt": [...api.calls.map((call) => call.name), "cine_web_world", "malloc", "calloc", "free"]
    .map((name) => `_${name}\n`)
    .join(""),
};
for (const [name, text] of Object.entries(files)) {
  const file = path.resolve(__dirname, "../..", name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}
