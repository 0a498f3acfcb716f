"use strict";

// Follows the tutorial, the guides and the README's first example as a reader would, block by block.
//
// - A `console` block has commands after "$ ", each with all that it prints. "…" stands for any text, or alone for any
//   lines. A command must fail if the page shows an error for it, and succeed otherwise.
// - A block whose paragraph ends with a file's name and a colon is that file. After "the end of", it is appended.
// - A `diff` block changes that file. Its hunks have blank lines between them, and each must fit in just one place.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { examples, needs, program, root, succeed, workspace } = require("./support");

/** The blocks of a page in order, each with the paragraph before it on one line. */
function blocksOf(page) {
  const text = fs.readFileSync(path.join(root, page), "utf8");
  return [...text.matchAll(/^```(\w+)\n(.*?)^```/gms)].map(({ 1: language, 2: body, index }) => {
    const paragraph = text.slice(0, index).trimEnd().split("\n\n").at(-1).replaceAll("\n", " ");
    return { language, body, paragraph };
  });
}

/** What output must match, given what the page shows of it. */
function patternOf(shown) {
  const escaped = shown.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(`^${escaped.replace(/^…\n/gm, "(?:.*\n)*").replaceAll("…", ".*")}$`);
}

function patched(text, diff) {
  for (const hunk of diff.trimEnd().split("\n\n")) {
    const without = (sign) =>
      hunk
        .split("\n")
        .filter((line) => !line.startsWith(sign))
        .map((line) => line.slice(1))
        .join("\n");
    const parts = text.split(without("+"));
    assert.equal(parts.length, 2, `this must fit in one place:\n${hunk}`);
    text = parts.join(without("-"));
  }
  return text;
}

/** Follows a page from the folder `cwd`, and returns how many commands it ran. */
function follow(box, page, cwd, PATH = path.dirname(program) + path.delimiter + process.env.PATH) {
  const env = { ...process.env, PATH };
  // Each command gets a new shell, which first repeats the commands that changed the reader's.
  let setUp = "exec 2>&1";
  const shell = (command) => box.run("sh", ["-c", `${setUp}\n${command}`], { cwd, env });
  let commands = 0;
  for (const { language, body, paragraph } of blocksOf(page)) {
    const [, isAppended, name] = paragraph.match(/(the end of )?`([\w./]+)`:$/) ?? [];
    if (language === "console") {
      for (const [, command, shown] of body.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
        const { status, stdout } = shell(command);
        const message = `$ ${command}\n${stdout}`;
        assert.match(stdout, patternOf(shown), message);
        assert.equal(status, /^error\[/m.test(shown) ? 1 : 0, message);
        if (/^(cd|export) /.test(command)) setUp += `\n${command}`;
        commands++;
      }
    } else if (name) {
      const file = path.relative(box.folder, path.join(succeed(shell("pwd")).trim(), name));
      if (language === "diff") box.write(file, patched(box.read(file), body));
      else box.write(file, isAppended ? box.read(file) + body : body);
    } else {
      assert.notEqual(language, "diff", `no file is named for:\n${body}`);
    }
  }
  return commands;
}

test("the tutorial goes as it says, from a checkout", needs("cc"), (context) => {
  const box = workspace(context);
  const links = {
    "scripts/cine": program,
    "build/cine": program,
    "build/libcine_runtime.a": path.join(path.dirname(program), "libcine_runtime.a"),
    "runtime/include": path.join(root, "runtime/include"),
  };
  for (const [name, target] of Object.entries(links)) {
    fs.mkdirSync(box.at(`cine/${path.dirname(name)}`), { recursive: true });
    fs.symlinkSync(target, box.at(`cine/${name}`));
  }
  assert.ok(follow(box, "docs/tutorial.md", box.at("cine"), process.env.PATH) >= 20);
});

test("the README's soft lock is reported as it shows", (context) => {
  const box = workspace(context);
  assert.ok(follow(box, "README.md", box.folder) > 0);
});

for (const [guide, options] of Object.entries({
  writer: {},
  "cinematics-designer": {},
  "build-engineer": needs("make"),
  "engine-programmer": {},
})) {
  test(`the ${guide}'s guide goes as it says, in a new project`, options, (context) => {
    const box = workspace(context);
    succeed(box.cine(["init"]));
    assert.ok(follow(box, `docs/guides/${guide}.md`, box.folder) > 0);
  });
}

test("the translator's guide goes as it says, in the sample game", (context) => {
  const box = workspace(context);
  box.copySamples();
  for (const entry of examples("guides/translator.md", "po")) assert.ok(box.read("loc/de.po").includes(entry), entry);
  assert.ok(follow(box, "docs/guides/translator.md", box.folder) > 0);
});
