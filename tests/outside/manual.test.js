"use strict";

// The manual's commands, C and links. Its content and its Lua are run by tests/docs, and its `console` blocks by
// tutorial.test.js.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { examples, needs, program, root, workspace } = require("./support");

const FILES = fs.readdirSync(path.join(root, "docs"), { recursive: true });
const PAGES = ["../README.md", ...FILES.filter((name) => name.endsWith(".md"))];

/** A checkout that is built already, and whose `cine` is the program under test. */
function checkout(context) {
  const box = workspace(context);
  box.copySamples("samples");
  for (const folder of ["scripts", "build"]) fs.mkdirSync(box.at(folder));
  fs.symlinkSync(program, box.at("scripts/cine"));
  fs.symlinkSync(path.join(root, "runtime"), box.at("runtime"));
  fs.symlinkSync(path.join(path.dirname(program), "libcine_runtime.a"), box.at("build/libcine_runtime.a"));
  return box;
}

test("the manual's commands succeed", needs("cc"), (context) => {
  const box = checkout(context);
  const env = { ...process.env, PATH: box.at("scripts") + path.delimiter + process.env.PATH };
  const lines = PAGES.flatMap((page) => examples(page, "sh"))
    .join("")
    .split("\n");
  const commands = lines.filter((line) => /^(scripts\/cine|cine|cc|build\/host) /.test(line));
  assert.ok(commands.length >= 10);
  for (const command of commands) {
    const cwd = command.startsWith("cine ") ? box.at("samples") : box.folder;
    const run = box.run("sh", ["-c", command.replace("--watch", "")], { cwd, env });
    assert.equal(run.status, 0, `${command}\n${run.stderr}`);
  }
});

/** What the fragments take to be there already. */
const AROUND_C = `#include <cine/lua.h>
#include <cine/story.h>
extern struct lua_State* L;
extern void *bytes, *game, *store_bytes, *player_bytes;
extern char memory[1024];
extern size_t size, store_size, player_size;
extern bool pressed;
extern cine_time dt, frame_time;
extern const cine_pack* pack;
extern const cine_asset* asset;
extern cine_world world;
extern cine_player* player;
extern cine_store* store;
extern uint64_t seed;
extern cine_value item, result;
extern cine_director* director;
extern cine_event event;
extern cine_frame frame;
extern cine_output output;
bool locate(void* user, const cine_who* who, cine_time time, cine_transform* stance);
bool has(const char* item);
void set_flag(void* user, const char* name, int32_t value);
void handle(), move_cast(), place_camera(), log_error(), draw_text(), add_button();
`;

test("the manual's C compiles", needs("cc"), (context) => {
  const box = checkout(context);
  // The tutorial's C is a whole program, which its own test runs.
  const fragments = PAGES.filter((page) => page !== "tutorial.md").flatMap((page) => examples(page, "c"));
  assert.ok(fragments.length >= 5);
  box.write("all.c", AROUND_C + fragments.map((text, index) => `void fragment${index}(void) {\n${text}}\n`).join(""));
  const run = box.run("cc", ["-std=c99", "-Werror", "-fsyntax-only", "-Iruntime/include", "all.c"]);
  assert.equal(run.status, 0, run.stderr);
});

test("the manual's links lead somewhere", () => {
  const anchorsOf = (file) =>
    [...fs.readFileSync(file, "utf8").matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  for (const page of PAGES.map((name) => path.join(root, "docs", name))) {
    for (const [link, name, anchor] of fs.readFileSync(page, "utf8").matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)) {
      const file = name ? path.join(path.dirname(page), name) : page;
      assert.ok(fs.existsSync(file) && (!anchor || anchorsOf(file).includes(anchor)), `${page}: ${link}`);
    }
  }
});
