"use strict";

const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["tests/**/*.js", "scripts/**/*.js"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
];
