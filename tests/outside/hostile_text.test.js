"use strict";

// No text, id or file name may become a command to a terminal or to a CI server, in any output.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { program, sheet, workspace } = require("./support");

const HOSTILE = "::error::a\n \u00a0::error::b\r::error::c ##[error]d ##vso[e] \u001b[2J\u009b2J MARK";
const NAME = "::error::a\n::error::b##[error]\u001b[2JMARK";
const [STORY, FAULTY, CUES, FIXABLE, SYNTAX] = ["s.json", "f.json", "c.json", "x.ron", "y.json"].map((end) => NAME + end);
const [SCRIPT, PACK] = [`${NAME}.lua`, `${NAME}.cine`];

function story(next) {
  const actions = [{ Flag: { key: HOSTILE, value: true } }];
  return JSON.stringify({
    speakers: [{ name: HOSTILE }],
    start: HOSTILE,
    nodes: [
      { Line: { id: HOSTILE, speaker: 0, text: HOSTILE, next: 1 } },
      { Choice: { id: 1, prompt: HOSTILE, options: [{ text: HOSTILE, next: 2 }, { text: "Again", next: HOSTILE }] } },
      { Do: { id: 2, actions, next } },
      { End: { id: 3 } },
    ],
  });
}

function hostileProject(context) {
  const box = workspace(context);
  const inLua = `"${[...Buffer.from(HOSTILE)].map((byte) => `\\${String(byte).padStart(3, "0")}`).join("")}"`;
  box.write(STORY, story(3));
  box.write(FAULTY, story(`${HOSTILE} gone`));
  box.write(CUES, sheet([{ at: 0, do: "say", who: "ada", text: HOSTILE, for: 9 }, { at: 0, do: "music", name: HOSTILE }]));
  box.write(FIXABLE, `Dialogue(start: 0, speakers: [], nodes: [Line(id: 0, text: "${HOSTILE}", nxet: 1), End(id: 1)])`);
  // The excerpt is printed in parts, which meet inside the marker.
  box.write(SYNTAX, '{"speakers": [], "start": 0, "nodes": ##[error]}');
  box.write(SCRIPT, `print(${inLua}) error(${inLua})`);
  box.write(`${NAME}.test.lua`, `test(${inLua}, function() print(${inLua}) error(${inLua}) end)`);
  box.write(`baked/${PACK}`, "");
  box.write(`game/${STORY}`, story(3));
  box.write("game/cine.yaml", JSON.stringify({ language: "en", translations: { de: { strings: `${NAME}.po` } } }));
  assert.equal(box.cine(["build", STORY, CUES, "-o", PACK]).status, 0);
  return box;
}

const withEach = (values, call) => values.map((value) => [...call, value]);

const TRANSLATED = ["--project", "game/cine.yaml"];

/** Each command's calls. Every call must repeat some of the hostile text. */
const CALLS = {
  check: [
    ...withEach(["text", "short", "json", "sarif", "github", "gitlab", "junit"], ["--format"]),
    ...withEach(["text", "json", "sarif", "github", "junit"], [`${NAME}.absent`, "--format"]),
    ["-v"], ["--diff"], ["--select", HOSTILE], ["--format", HOSTILE], [`@${NAME}`], ["--fix"],
  ],
  bounds: [[], [STORY], [CUES], [PACK, "--budget", "1"], ["--format", "json"], [`baked/${PACK}`]],
  build: [["-v", "-o", NAME], [STORY, "-o", PACK, "--header", "/dev/stdout"], [STORY, "-o", PACK, "--depfile", "a.d"]],
  play: [
    ...[[STORY], [CUES, "--frames", "--fps", "1"], ["--script", SCRIPT]].flatMap((call) => withEach(["text", "jsonl"], [...call, "--format"])),
    [PACK], [STORY, "--entry", HOSTILE], [STORY, "--flag", `${NAME}=1`],
  ],
  preview: [["-o", `${NAME}.html`]],
  test: withEach(["text", "junit"], ["--format"]),
  graph: [STORY, FAULTY, CUES].flatMap((file) => withEach(["dot", "mermaid"], [file, "--format"])),
  export: [STORY, CUES].flatMap((file) => withEach(["srt", "vtt", "csv"], [file, "--to"])),
  convert: withEach(["yaml", "json", "ron"], [STORY, "--to"]),
  dump: [[STORY], [PACK]],
  strings: [TRANSLATED, [...TRANSLATED, "--language", NAME]],
  status: [[...TRANSLATED, "-v"], [...TRANSLATED, "--language", NAME, "--format", "json"]],
  tag: [TRANSLATED, []],
  explain: [[HOSTILE]],
  init: [[`new${NAME}`], [`${NAME}new`]],
  schema: [[HOSTILE]],
  generate: [[HOSTILE]],
  lsp: [[HOSTILE]],
};

/** The lines that a terminal or a runner would obey, but for the annotations that are asked for. */
function obeyedLines(output, hasAnnotations) {
  return output.split(/\r\n|\r|\n/).filter((line) => {
    if (/(?!\t)\p{Cc}/u.test(line)) return true;
    if (hasAnnotations && /^::(error|warning) title=cine/.test(line)) return false;
    return line.trimStart().startsWith("::") || /##[a-z]*\[/.test(line);
  });
}

for (const [command, calls] of Object.entries(CALLS)) {
  test(`text stays text in cine ${command}`, (context) => {
    const box = hostileProject(context);
    for (const call of calls) {
      // Node's own streams are sockets, and a runner's are pipes.
      const output = box.run("sh", ["-c", '"$0" "$@" 2>&1 | cat', program, command, ...call]).stdout;
      assert.match(output, /MARK/, JSON.stringify(call));
      assert.deepEqual(obeyedLines(output, call.includes("github")), [], JSON.stringify(call));
    }
  });
}

test("every command is tried on hostile text", (context) => {
  const listed = workspace(context).cine(["generate", "man"]).stdout.matchAll(/^\.SS cine (\w+)/gm);
  assert.deepEqual([...listed].map(([, name]) => name).sort(), Object.keys(CALLS).sort());
});

test("formats that have escapes lose nothing, and the others lose nothing in a file", (context) => {
  const box = hostileProject(context);
  const textOf = (file) => JSON.parse(box.cine(["play", file, "--format", "jsonl"]).stdout.split("\n")[0]).text;
  assert.match(textOf(STORY), /^::error::a\n.*##\[error\]d ##vso\[e\]/s);
  for (const to of ["yaml", "json", "ron"])
    assert.equal(textOf(box.write(`copy/a.${to}`, box.cine(["convert", STORY, "--to", to]).stdout)), textOf(STORY));
  for (const call of [["export", STORY, "--to", "srt"], ["export", STORY, "--to", "csv"], ["check", FIXABLE, "--diff"]]) {
    assert.match(box.cine(call).stderr, /send the output to a file/);
    assert.doesNotMatch(box.run("sh", ["-c", '"$0" "$@" > data', program, ...call]).stderr, /send the output/);
    assert.match(box.read("data"), /::error::a\n.*::error::b.*##\[error\]d/s);
  }
});
