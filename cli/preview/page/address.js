// The page's address holds its place, so that it can be shared and outlasts a reload.

/**
 * What is showing of an asset. It survives a save, so it goes by names rather than indexes.
 * @typedef {object} ViewState
 * @property {string} file
 * @property {Play[]} plays
 * @property {string} language Empty for the first.
 * @property {number} [step]
 * @property {string} [node] The id of the step's node, or the name of a rig's camera.
 * @property {number} time
 * @property {string} [finding] The one that is marked: see `findingName`.
 * @property {boolean} [seeksFinding] The rest of the place is yet to be taken from that finding.
 * @property {boolean} [showsStoryboard]
 *
 * These are not in the address.
 * @property {boolean} [isPlaying]
 * @property {number} [speed]
 * @property {boolean} [hidesGuides]
 * @property {boolean} [isMuted]
 * @property {boolean} [isWide]
 * @property {boolean} [showsPlan] In place of the variables.
 * @property {string} [aspect]
 * @property {string} [through] The camera that is looked through in place of the shot's.
 * @property {string} [cue]
 * @property {TimeWindow} [window]
 * @property {PlanFraming} [plan]
 * @property {GraphFraming} [graph]
 */

/** @param {string} file @param {Record<string, string>} [more] */
function linkTo(file, more = {}) {
  return `#${new URLSearchParams({ file, ...more })}`;
}

/** @param {ViewState} place */
function addressOf({ file, plays, language, step, node, time, finding, showsStoryboard }) {
  const isOwn = plays.length === 1 && plays[0].file === file;
  const route = plays.flatMap((play) => (isOwn ? optionsOf(play) : [["play", play.file], ...optionsOf(play)]));
  const rest = {
    language: language || undefined,
    finding,
    storyboard: showsStoryboard ? "" : undefined,
    step,
    node,
    t: rounded(time, 6),
  };
  const given = Object.entries(rest).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
  return `#${new URLSearchParams([["file", file], ...route, ...given])}`;
}

/** @param {string} address @param {Listing[]} assets @returns {ViewState} */
function readAddress(address, assets) {
  const asked = new URLSearchParams(address.slice(1));
  const file = asked.get("file") ?? (assets.length === 1 && !asked.has("index") ? assets[0].file : "");
  const step = asked.get("step") ?? "";
  return {
    file,
    plays: readPlays([...asked], file),
    language: asked.get("language") ?? "",
    step: /^\d+$/.test(step) ? Number(step) : undefined,
    node: asked.get("node") ?? undefined,
    time: Number(asked.get("t")) || 0,
    finding: asked.get("finding") ?? undefined,
    seeksFinding: asked.has("finding") && !asked.has("t"),
    showsStoryboard: asked.has("storyboard"),
  };
}
