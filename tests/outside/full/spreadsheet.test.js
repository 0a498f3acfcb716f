"use strict";

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { succeed, workspace } = require("../support");
const { AWKWARD, dialogue, linesIn } = require("../talk");

test("a CSV file goes through LibreOffice and comes back the same", (context) => {
  const box = workspace(context);
  box.write("cine.yaml", "translations: {de: de.csv}");
  box.write("talk.json", dialogue(AWKWARD));
  box.write("de.csv", "id,text\n" + AWKWARD.map((text, id) => `k${id},"${text.replaceAll('"', '""')}"\n`).join(""));
  succeed(box.cine(["strings"]));
  const office = ["--headless", `-env:UserInstallation=file://${box.at("profile")}`];
  succeed(box.run("soffice", [...office, "--infilter=CSV:44,34,76", "--convert-to", "xlsx", "de.csv"]));
  succeed(box.run("soffice", [...office, "--convert-to", "csv:Text - txt - csv (StarCalc):59,34,76", "de.xlsx"]));
  assert.match(box.read("de.csv"), /id"?;"?text/);
  assert.deepEqual(linesIn(box, "de"), AWKWARD);
});
