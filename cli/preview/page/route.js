// A route is the plays that lead from a new game to what is showing. It is written in the page's address with the names
// of `cine play`'s options, so a witness is read in the same way.

/**
 * `from` is the id of a node to begin at, in place of the entry; or empty.
 * @typedef {PlayInputs & {file: string, from: string}} Play
 * @typedef {[string, string]} Option
 */

/** @param {string} file @returns {Play} */
function newPlay(file) {
  const lists = { flags: [], answers: [], functions: [], choices: [], edits: [] };
  return { file, entry: "", from: "", seed: "", instant: false, ...lists };
}

/** @param {number[]} options @returns {Choice[]} */
function choicesAt(options) {
  return options.map((option) => ({ option, text: "", options: 0 }));
}

/** In a `Choice`, this stands for the first option that is offered. */
const FIRST_OFFERED = 2 ** 32 - 1;

/**
 * The plays without the settings that a failure's message quotes; null if it quotes none.
 * @param {Play[]} plays
 * @param {string} message
 */
function withoutRefused(plays, message) {
  const fits = (/** @type {string} */ setting) => !message.startsWith(`in \`${[...setting].slice(0, 80).join("")}`);
  const kept = plays.map((play) => ({
    ...play,
    flags: play.flags.filter(fits),
    answers: play.answers.filter(fits),
    functions: play.functions.filter(fits),
    edits: play.edits.filter(({ setting }) => fits(setting)),
  }));
  return JSON.stringify(kept) === JSON.stringify(plays) ? null : kept;
}

/** @param {string} text */
function isSeed(text) {
  return /^\d+$/.test(text) && BigInt(text) < 2n ** 64n;
}

/**
 * It ignores a name that it does not know, and a value that makes no sense.
 * @param {Play} play
 * @param {Option} option
 */
function applyOption(play, [name, value]) {
  if (name === "entry" || name === "from") play[name] = value;
  if (name === "seed" && isSeed(value)) play.seed = value;
  if (name === "walks") play.instant = value === "instant";
  if (name === "flag" || name === "answer" || name === "function") play[`${name}s`].push(value.normalize());
  if (name === "choose") play.choices = choicesAt((value.match(/\d{1,9}/g) ?? []).map(Number));
  if (name !== "set") return;
  const [, choices, nodes, setting] = value.match(/^(\d{1,9})\.(\d{1,9})\.([^]*)$/) ?? [];
  if (setting) play.edits.push({ choices: Number(choices), nodes: Number(nodes), setting });
}

/**
 * `play` begins another play. What comes before the first is for a play of `file`.
 * @param {Option[]} options
 * @param {string} file
 */
function readPlays(options, file) {
  const plays = options.some(([name]) => name === "play") ? [] : [newPlay(file)];
  for (const [name, value] of options) {
    if (name === "play") plays.push(newPlay(value));
    else if (plays.length > 0) applyOption(plays[plays.length - 1], [name, value]);
  }
  return plays;
}

/** @param {Play} play @returns {Option[]} */
function optionsOf({ entry, from, choices, flags, answers, functions, seed, instant, edits }) {
  /** @type {Record<string, string[]>} */
  const values = {
    entry: [entry],
    from: [from],
    choose: [choices.map(({ option }) => option).join(",")],
    flag: flags,
    answer: answers,
    function: functions,
    seed: [seed],
    walks: [instant ? "instant" : ""],
    set: edits.map((edit) => [edit.choices, edit.nodes, edit.setting].join(".")),
  };
  return Object.entries(values).flatMap(([name, all]) =>
    all.filter(Boolean).map((value) => /** @type {Option} */ ([name, value])),
  );
}

/** @param {string[][]} witness */
function playsOfWitness(witness) {
  /** @type {Option[]} */
  const options = [];
  for (const [, file, ...words] of witness) {
    options.push(["play", file.replace(/^\.\//, "")]);
    while (words.length > 0) {
      const [, name, value] = String(words.shift()).match(/^--([a-z]+)(?:=([^]*))?$/) ?? [];
      options.push([name, value ?? words.shift()]);
    }
  }
  return readPlays(options, "");
}

/** @param {string} word */
function shellWord(word) {
  return /^[\w+,./:=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * The command line that makes the same plays; empty if `cine play` cannot.
 * @param {Play[]} plays
 * @param {string} language
 * @param {string} [rig] The file of a rig that it would not find by itself.
 */
function commandFor(plays, language, rig) {
  if (plays.some(({ from, edits }) => from || edits.length > 0)) return "";
  const commands = plays.map((play) => {
    const options = optionsOf(play);
    if (language) options.push(["language", language]);
    if (rig) options.push(["rig", rig]);
    if (plays.length > 1) options.push(["state", "new-game.json"]);
    const words = options.flatMap(([name, value]) =>
      /^[-@]/.test(value) ? [`--${name}=${value}`] : [`--${name}`, value],
    );
    return ["cine", "play", play.file.replace(/^[-@]/, "./$&"), ...words].map(shellWord).join(" ");
  });
  return commands.join(" && ");
}
