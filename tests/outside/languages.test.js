"use strict";

// Translations and recordings, against the programs that translators and sound designers use.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { needs, succeed, workspace } = require("./support");
const { AWKWARD, dialogue, linesIn } = require("./talk");

test("a PO file goes through gettext's tools and comes back the same", needs("msgmerge"), (context) => {
  const box = workspace(context);
  box.write("cine.yaml", "translations: {de: de.po}");
  box.write("talk.json", dialogue(AWKWARD));
  succeed(box.cine(["strings"]));
  succeed(box.run("msgfmt", ["-c", "-o", "de.mo", "de.po"]));
  box.write("template.pot", box.read("de.po"));
  succeed(box.run("sh", ["-c", "msgen de.po | msgfilter --keep-header -o de.po sed 's/o/ö/g'"], { env: { ...process.env, LC_ALL: "C.UTF-8" } }));
  const german = AWKWARD.map((text) => text.replaceAll("o", "ö"));
  for (const tool of ["msgcat --width=20", "msgcat --sort-output --indent", "msgcat --no-location --strict"]) {
    succeed(box.run("sh", ["-c", `${tool} de.po -o de.po && msgmerge --quiet --update --backup=none de.po template.pot`]));
    assert.deepEqual(linesIn(box, "de"), german, tool);
  }

  box.write("talk.json", dialogue(["Reworded", ...AWKWARD.slice(1, -1)]));
  succeed(box.cine(["strings"]));
  const counts = box.run("msgfmt", ["-c", "--statistics", "-o", "de.mo", "de.po"], { env: { ...process.env, LC_ALL: "C" } });
  assert.match(counts.stderr, /7 translated messages, 1 fuzzy translation\./);
  assert.match(succeed(box.run("msgattrib", ["--only-obsolete", "de.po"])), /löng löng/);
});

test("the runtime chooses the plural form that JavaScript's Intl does", (context) => {
  const box = workspace(context);
  box.write("cine.yaml", "markup: true");
  const whole = [0, 1, 2, 3, 5, 6, 8, 11, 12, 21, 22, 80, 99, 101, 103, 111, 112, -1, 1e6];
  const forms = "zero=zero one=one two=two few=few many=many other=other";
  const cases = [...[...whole, 0.5, 1.5, 2.25, 10.1].map((number) => ["plural", number]), ...whole.map((number) => ["ordinal", number])];
  box.write("talk.json", dialogue(cases.map(([marker, number]) => `[${marker} value={${number}} ${forms}/]`)));
  for (const language of ["en", "de", "fr", "it", "pt-BR", "pt-PT", "pl", "ru", "uk", "cs", "ar", "cy", "lv", "lt", "ja", "ga", "hi"]) {
    box.write("cine.yaml", `markup: true\nlanguage: ${language}`);
    const rules = (marker) => new Intl.PluralRules(language, { type: marker === "plural" ? "cardinal" : "ordinal" });
    assert.deepEqual(linesIn(box, language), cases.map(([marker, number]) => rules(marker).select(number)), language);
  }
});

/** Two and a half seconds of a tone, in 16 bits. */
function wav(rate, channels) {
  const bytes = Buffer.alloc(44 + 5 * rate * channels);
  bytes.write("RIFF....WAVEfmt ");
  bytes.write("data", 36);
  const words = { 4: bytes.length - 8, 16: 16, 20: 1 + (channels << 16), 24: rate, 28: 2 * rate * channels, 32: 2 * channels + (16 << 16), 40: bytes.length - 44 };
  for (const [at, word] of Object.entries(words)) bytes.writeUInt32LE(word, Number(at));
  for (let at = 44; at < bytes.length; at += 2) bytes.writeInt16LE(Math.round(8000 * Math.sin(at / 20)), at);
  return bytes;
}

// Without its first frame's header, an MP3 file does not say how much silence the encoder added.
const ENCODERS = [
  ["cp in.wav k0.audio", 0],
  ["oggenc --quiet in.wav -o k0.audio", 0],
  ["opusenc --quiet in.wav k0.audio", 0],
  ["flac --silent --force in.wav -o k0.audio", 0],
  ["lame --quiet -V 4 --tt Title --add-id3v2 in.wav k0.audio", 0],
  ["lame --quiet -t -b 64 in.wav k0.audio", 0.15],
];

for (const [command, silence] of ENCODERS) {
  test(`a line lasts as long as the recording from \`${command}\``, needs(command.split(" ")[0]), (context) => {
    const box = workspace(context);
    box.write("cine.yaml", "voice: '{key}.audio'");
    box.write("talk.json", dialogue(["Hi"]));
    for (const [rate, channels] of [[44100, 2], [16000, 1]]) {
      box.write("in.wav", wav(rate, channels));
      succeed(box.run("sh", ["-c", command]));
      const { longest } = JSON.parse(succeed(box.cine(["bounds", "--format", "json"]))).assets[0];
      assert.ok(longest > 2.499 && longest < 2.501 + silence, `${longest} s at ${rate} Hz`);
    }
  });
}
