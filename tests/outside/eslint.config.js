"use strict";

const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { ignores: ["runtime/web/api.js", "**/node_modules"] },
  {
    files: ["tests/**/*.js", "scripts/**/*.js", "cli/{node,vscode}/*.js"],
    languageOptions: { sourceType: "commonjs", globals: globals.node },
  },
  { files: ["tests/**/*.mjs"], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ["runtime/web/*.js", "samples/web/*.js"], languageOptions: { globals: globals.browser } },
  {
    // The page's scripts share one scope. tsc sees them together, and finds the names that none defines.
    files: ["cli/preview/page/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: {
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
      "max-lines-per-function": ["error", 70],
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }))],
    },
  },
];
