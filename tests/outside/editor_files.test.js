"use strict";

// The parts of the VS Code extension and the npm package that need no building.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const { INITIAL, Registry } = require("vscode-textmate");
const { toProgram, toWindows } = require("../../cli/node/windows_paths");
const { root } = require("./support");

const onigLib = oniguruma
  .loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")))
  .then(() => oniguruma);

/** Each coloured part of a text, with the first two words of its innermost scope, as VS Code finds them. */
async function coloured(language, text) {
  const raw = JSON.parse(fs.readFileSync(path.join(root, `cli/vscode/${language}.grammar.json`), "utf8"));
  const grammar = await new Registry({ onigLib, loadGrammar: async () => raw }).loadGrammar(raw.scopeName);
  let state = INITIAL;
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    const scoped = tokens.filter(({ scopes }) => scopes.length > 1);
    return scoped.map(
      (token) => `${line.slice(token.startIndex, token.endIndex)} ${token.scopes.at(-1).split(".", 2).join(".")}`,
    );
  });
}

test("RON is coloured by its parts, with nested comments and raw strings", async () => {
  const parts = await coloured("ron", '/* a /* b */ c */ Line(id: -1.5e3, text: r#"say "hi""#, next: None)');
  for (const part of [
    " c  comment.block",
    "Line entity.name",
    "id support.type",
    "-1.5e3 constant.numeric",
    'say "hi" string.quoted',
    "None constant.language",
  ])
    assert.ok(parts.includes(part), `${part} in ${parts}`);
});

test("Yarn is coloured by its parts, and a line's words are left plain", async () => {
  const parts = await coloured(
    "yarn",
    "title: Inn\n---\nYlva: if 2 or {$coins} #line:a\n-> Go <<if true>>\n  <<jump Inn>>\n===\ntitle: Next",
  );
  assert.deepEqual(parts, [
    ...["title support.type", "Inn entity.name", "--- keyword.other", "Ylva: entity.name", "{ punctuation.section"],
    ...[
      "$coins variable.other",
      "} punctuation.section",
      "#line:a entity.other",
      "-> keyword.control",
      "<<if keyword.control",
    ],
    ...[
      "true constant.language",
      ">> keyword.control",
      "<<jump keyword.control",
      "Inn entity.name",
      ">> keyword.control",
    ],
    ...["=== keyword.other", "title support.type", "Next entity.name"],
  ]);
});

test("under Node, the paths of Windows reach the program as POSIX ones, and come back", () => {
  const pairs = [
    ["C:\\game\\a.yarn", "/C:/game/a.yarn"],
    ["\\\\nas\\art\\a", "/UNC/nas/art/a"],
    ["story\\a", "story/a"],
  ];
  for (const [windows, program] of pairs) {
    assert.equal(toProgram(windows), program);
    assert.equal(toWindows(program), windows.replaceAll("\\", "/"));
  }
  assert.equal(toProgram("--project=d:\\cine.yaml"), "--project=/d:/cine.yaml");
  assert.equal(toWindows("/C:"), "C:/");
  for (const above of ["/cine.yaml", "/UNC/nas"]) assert.throws(() => toWindows(above), { code: "ENOENT" });
});
