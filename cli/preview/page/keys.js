// The keyboard's shortcuts.

const KEY_HELP = [
  ["Space", "play or pause"],
  ["← →", "a frame; with Shift, a second"],
  [", .", "the cue before, or after"],
  ["+ − 0", "zoom the timeline"],
  ["G", "guides"],
  ["B", "storyboard"],
];

/** @returns {Child[]} */
function keyHelp() {
  return [
    html("p", { class: "dim" }, ["Click a key or a cue for its fields and its source."]),
    html(
      "dl",
      {},
      KEY_HELP.flatMap(([keys, does]) => [html("dt", {}, [html("kbd", {}, [keys])]), html("dd", {}, [does])]),
    ),
  ];
}

/** @param {KeyboardEvent} event @param {AssetPage} page @returns {(() => void) | undefined} */
function actionOfKey({ key, shiftKey }, page) {
  const { playhead, element } = page;
  const frames = shiftKey ? FRAMES_A_SECOND : 1;
  const option = /^[1-9]$/.test(key) && element.querySelector(`.choices [data-key="${key}"]`);
  if (option instanceof HTMLElement) return () => option.click();
  /** @type {Record<string, () => void>} */
  const actions = {
    " ": () => page.togglePlaying(),
    arrowleft: () => playhead.step(-frames),
    arrowright: () => playhead.step(frames),
    home: () => playhead.seek(0),
    end: () => playhead.seek(playhead.length),
    ",": () => page.stepCue(-1),
    ".": () => page.stepCue(1),
    "[": () => page.source.move?.(-1),
    "]": () => page.source.move?.(1),
    escape: () => page.deselect(),
    "+": () => page.zoom(2),
    "=": () => page.zoom(2),
    "-": () => page.zoom(0.5),
    0: () => page.zoom(0),
    "/": () => element.querySelector(".graph")?.querySelector("input")?.focus(),
    b: () => page.toggleStoryboard(),
    g: () => page.viewport.toggleGuides(),
    m: () => page.voice.toggle(),
  };
  return actions[key.toLowerCase()];
}

/**
 * A control that has the focus keeps the keys that it uses itself.
 * @param {KeyboardEvent} event
 * @param {AssetPage} page
 */
function onKey(event, page) {
  const controls = event.key === " " ? "input, select, summary, button" : "input, select";
  const isTaken = event.target instanceof Element && event.target.closest(controls);
  // On many keyboards a bracket needs AltGr, which Windows reports as Control and Alt.
  const isCommand = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  const action = isTaken || isCommand || event.defaultPrevented ? undefined : actionOfKey(event, page);
  if (!action) return;
  event.preventDefault();
  action();
}
