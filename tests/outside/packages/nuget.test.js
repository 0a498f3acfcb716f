"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { readApi } = require("../../../scripts/bindings/header");
const { layoutOf } = require("../../../scripts/bindings/layout");
const { pascalCase, typeName } = require("../../../scripts/bindings/methods");
const { examples, root, succeed, which, workspace } = require("../support");
const { assertPlays, bakedPlays, built } = require("./support");

const box = workspace({ after });
const host = (...args) => succeed(box.run("dotnet", ["out/Host.dll", ...args]));
let plays;

before(() => {
  fs.cpSync(path.join(__dirname, "dotnet"), box.folder, { recursive: true });
  // The manual's first example is a whole program, and the others are methods for stand-ins of the engines' types.
  const [first, unity, godot] = examples("dotnet.md", "csharp");
  box.write(
    "Manual.cs",
    first.replace(/^using Cine;\n/, "using Cine;\nstatic class Manual { public static void Run() {") + "}}",
  );
  box.write("Unity.cs", unity);
  box.write("Godot.cs", godot);
  const options = [
    "--source",
    path.dirname(built("a")),
    "--packages",
    "packages",
    "--disable-build-servers",
    "-o",
    "out",
  ];
  succeed(box.run("dotnet", ["build", ...options, `-p:CineVersion=${process.env.CINE_VERSION}`]));
  plays = bakedPlays(box);
});

test("the package has a library for Linux and one for Windows", () => {
  assert.deepEqual(
    fs
      .readdirSync(box.at("out/runtimes"), { recursive: true })
      .filter((name) => name.includes("."))
      .sort(),
    ["linux-x64/native/libcine_runtime.so", "win-x64/native/cine_runtime.dll"],
  );
});

test("it gives the events of `cine play`", () => {
  for (const play of plays) assertPlays(host("play", ...play.args), play);
});

test("every member lies where a C compiler puts it", () => {
  for (const compiler of ["cc", "x86_64-w64-mingw32-gcc-posix"])
    succeed(
      box.run(compiler, ["-fsyntax-only", `-I${root}/runtime/include`, path.join(root, "build/bindings/layout-64.c")]),
    );
  const api = readApi(which("clang-16") ?? "clang");
  const layouts = JSON.parse(host("layouts"));
  for (const { name, fields } of api.structs.values()) {
    const { size, offsets } = layoutOf({ kind: "struct", name }, api, 8);
    const members = fields.map((field, index) => [
      pascalCase(field.name === "as" ? "details" : field.name).toLowerCase(),
      offsets[index],
    ]);
    assert.deepEqual(layouts[typeName(name)], { size, offsets: Object.fromEntries(members) }, name);
  }
});

test("it keeps its promises to a host: no garbage, safe disposal, errors, saves, the world and the axes", () => {
  assert.equal(host("checks"), "");
  assert.match(host("manual"), /^Osk: No more crossings/);
});
