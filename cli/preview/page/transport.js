// The buttons that move the playhead.

const ICONS = {
  start: "M3 3h2v10H3zM13 3v10L6 8z",
  back: "M10.5 3 12 4.4 8.4 8 12 11.6 10.5 13 5.5 8z",
  play: "M4.5 2.5v11L13.5 8z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  forward: "M5.5 3 4 4.4 7.6 8 4 11.6 5.5 13l5-5z",
  end: "M11 3h2v10h-2zM3 3v10l7-5z",
};

/** @param {keyof typeof ICONS} icon @param {string} title @param {() => void} act */
function iconButton(icon, title, act) {
  const picture = svg("svg", { viewBox: "0 0 16 16" }, [svg("path", { d: ICONS[icon] })]);
  return button({ class: `icon ${icon}`, title, "aria-label": title }, [picture], act);
}

class Transport {
  #time = html("output", { class: "time", "aria-label": "Time", "aria-live": "off" });
  #detail = textSpan("dim detail", "");

  /** @param {AssetPage} controls */
  constructor(controls) {
    const { playhead } = controls;
    const speeds = [0.25, 0.5, 1, 2, 4].map(
      (value) => new Option(`${value}×`, String(value), false, value === playhead.speed),
    );
    const speed = html("select", { "aria-label": "Speed" }, speeds);
    speed.addEventListener("change", () => (playhead.speed = Number(speed.value)));
    this.playhead = playhead;
    this.toggle = iconButton("play", "Play or pause (Space)", () => controls.togglePlaying());
    this.tools = [
      iconButton("start", "To the start (Home)", () => playhead.seek(0)),
      iconButton("back", "Back a frame (←)", () => playhead.step(-1)),
      this.toggle,
      iconButton("forward", "On a frame (→)", () => playhead.step(1)),
      iconButton("end", "To the end (End)", () => playhead.seek(playhead.length)),
      this.#time,
      html("i", { class: "gap" }),
      speed,
      button({ title: "Zoom out (-)" }, ["−"], () => controls.zoom(0.5)),
      button({ title: "Zoom in (+)" }, ["+"], () => controls.zoom(2)),
      this.#detail,
    ];
  }

  /** @param {number | null} cueTime */
  show(cueTime) {
    const { time, length, isPlaying } = this.playhead;
    const frame = Math.floor(time * FRAMES_A_SECOND + 1e-3);
    const clock = cueTime === null ? "" : ` · cue clock ${cueTime.toFixed(2)}`;
    this.#time.textContent = timecode(time);
    this.#detail.textContent = `of ${timecode(length)} · frame ${frame}${clock}`;
    this.toggle.querySelector("path")?.setAttribute("d", isPlaying ? ICONS.pause : ICONS.play);
  }
}
