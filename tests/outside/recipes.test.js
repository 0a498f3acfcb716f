"use strict";

// The recipes of docs/ci.md, run as their services would run them, and the hook under pre-commit.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { pathToFileURL } = require("node:url");
const yaml = require("js-yaml");
const { examples, needs, program, root, sheet, workspace } = require("./support");

const TEXTS = examples("ci.md", "yaml");
const [GITHUB, SCANNING, GITLAB, HOOKS] = TEXTS.map((text) => yaml.load(text));

/** Each changes the project that `cine init` writes, and gives what the log of a failure must say. */
const PROJECTS = {
  passing: { change() {} },
  testless: { change: (box) => fs.rmSync(box.at("game/tests"), { recursive: true }) },
  faulty: { change: (box) => box.write("game/cutscenes/bad.json", sheet([], { end: -1 })), checkSays: /bad\.json:\d+/ },
  "failing-test": { change: (box) => box.write("game/tests/a.test.lua", "error('no purse')"), testSays: /no purse/ },
};

/** A project in `game`, and the program in a tarball that is laid out as the released one. */
function checkout(context, kind) {
  const box = workspace(context);
  box.cine(["init", "game"]);
  PROJECTS[kind].change(box);
  for (const folder of ["release/bin", "home"]) fs.mkdirSync(box.at(folder), { recursive: true });
  fs.symlinkSync(program, box.at("release/bin/cine"));
  box.run("tar", ["-czf", "cine.tar.gz", "release"]);
  box.url = pathToFileURL(box.at("cine.tar.gz")).href;
  box.shell = (script, env) =>
    box.run("bash", ["-eo", "pipefail", "-c", `exec 2>&1\n${script}`], {
      cwd: box.at("game"),
      env: { PATH: process.env.PATH, HOME: box.at("home"), ...env },
    });
  return box;
}

/** After a step fails, only those whose condition says so are run. */
function runWorkflow(box, workflow) {
  const job = { passed: true, log: "", uploads: [] };
  box.write("paths", "");
  for (const step of Object.values(workflow.jobs)[0].steps) {
    if (!job.passed && step.if !== "${{ !cancelled() }}") continue;
    if (step.with?.sarif_file) job.uploads.push(JSON.parse(box.read(`game/${step.with.sarif_file}`)));
    if (!step.run) continue;
    const PATH = box.read("paths").replaceAll("\n", path.delimiter) + process.env.PATH;
    const env = { PATH, GITHUB_PATH: box.at("paths"), RUNNER_TEMP: box.at("home") };
    const result = box.shell(step.run.replace("${{ vars.CINE_URL }}", box.url), env);
    job.passed &&= result.status === 0;
    job.log += result.stdout;
  }
  return job;
}

function expectVerdict({ passed, log }, says) {
  assert.equal(passed, !says, log);
  if (says) assert.match(log, says);
}

function repository(box) {
  const PATH = box.at("release/bin") + path.delimiter + process.env.PATH;
  const env = { PATH, EMAIL: "a@example.com", GIT_AUTHOR_NAME: "A", GIT_COMMITTER_NAME: "A" };
  return (script) => {
    const result = box.shell(script, env);
    return { passed: result.status === 0, log: result.stdout };
  };
}

for (const [kind, { checkSays, testSays }] of Object.entries(PROJECTS)) {
  test(`the recipe for GitHub Actions judges a ${kind} project`, needs("curl"), (context) => {
    expectVerdict(runWorkflow(checkout(context, kind), GITHUB), checkSays ?? testSays);
  });

  test(`the recipe for code scanning uploads the report of a ${kind} project`, needs("curl"), (context) => {
    const job = runWorkflow(checkout(context, kind), SCANNING);
    expectVerdict(job, checkSays);
    assert.deepEqual(job.uploads.map((log) => log.runs[0].results.length > 0), [Boolean(checkSays)]);
  });

  test(`the recipe for GitLab judges a ${kind} project, and leaves its reports`, needs("curl"), (context) => {
    const box = checkout(context, kind);
    const { script, artifacts } = GITLAB.content;
    const result = box.shell(script.join("\n"), { CINE_URL: box.url });
    expectVerdict({ passed: result.status === 0, log: result.stdout }, checkSays ?? testSays);
    assert.equal(artifacts.when, "always");
    assert.equal(JSON.parse(box.read(`game/${artifacts.reports.codequality}`)).length > 0, Boolean(checkSays));
    if (!checkSays) assert.equal(box.read(`game/${artifacts.reports.junit}`).includes("<failure"), Boolean(testSays));
  });

  test(`the recipe for pre-commit judges a ${kind} project`, needs("pre-commit"), (context) => {
    const box = checkout(context, kind);
    box.write("game/.pre-commit-config.yaml", TEXTS[3]);
    expectVerdict(repository(box)("git init -q; pre-commit install; git add -A; git commit -qm a"), checkSays);
  });
}

test("the page has no recipe that is not run, and its hook is the repository's", () => {
  assert.equal(TEXTS.length, 4);
  assert.deepEqual(HOOKS.repos[0].hooks, yaml.load(fs.readFileSync(path.join(root, ".pre-commit-hooks.yaml"), "utf8")));
});

test("the hook stops a commit that only deletes a file, or adds one with an extension in capitals", needs("pre-commit"), (context) => {
  const box = checkout(context, "passing");
  fs.rmSync(box.at("game"), { recursive: true });
  box.copySamples("game");
  box.write("game/.pre-commit-config.yaml", TEXTS[3]);
  const git = repository(box);
  expectVerdict(git("git init -q; git add -A; git commit -qm a; pre-commit install"));
  expectVerdict(git("git rm -q '*to_the_cloud.ron'; git commit -qm b"), /error.*to_the_cloud\.ron/);
  git("git reset -q --hard");
  box.write("game/dialogue/B.RON", "Dialogue(start: 7, speakers: [], nodes: [End(id: 0)])");
  expectVerdict(git("git add -A; git commit -qm c"), /B\.RON:1/);
});

test("the workflows pass actionlint", needs("actionlint"), (context) => {
  const box = workspace(context);
  const result = box.run("actionlint", [box.write("content.yml", TEXTS[0]), box.write("scanning.yml", TEXTS[1])]);
  assert.equal(result.status, 0, result.stdout);
});
