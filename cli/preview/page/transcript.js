/** The transcript has elements for this many steps on each side of the one that is showing. */
const STEPS_LISTED = 150;

const ENDING_WORDS = {
  end: "The end.",
  stuck: "The play is stuck here: it can reach no end.",
  choice: "The story waits for a choice.",
  endless: "The play goes round for ever here, unless the game gives another answer.",
  long: "The play has gone round for a long time with no choice, so the page stops here.",
};

/** @param {FiredCue} cue @param {boolean} isTaken Whether an option of the step's choice has been taken. */
function transcriptLine(cue, isTaken) {
  const { name, fields } = cue;
  const words = (/** @type {unknown} */ text) => html("span", { dir: "auto" }, [String(text)]);
  if (name === "line")
    return html("span", { class: "said" }, [
      Boolean(fields.speaker) && html("b", {}, [words(fields.speaker)]),
      words(fields.text),
    ]);
  if (name === "chosen") return html("span", { class: "chosen" }, ["→", words(fields.text)]);
  if (name === "choice")
    return !isTaken && html("span", { class: "chosen" }, ["?", words(fields.prompt ?? "a choice")]);
  return (
    ["flag", "set", "add", "await", "command", "call", "event", "camera"].includes(name) &&
    textSpan("dim", cueLabel(cue))
  );
}

/** The panel that lists the steps of the route, and moves along them. */
class Transcript {
  #list = html("div", { class: "steps", tabindex: -1 });
  #entries = html("select", { "aria-label": "Entry" });
  /** @type {Map<number, HTMLElement>} */
  #rows = new Map();
  /** @type {Trail | null} The one that is listed. */
  #trail = null;

  /** @param {Story} story */
  constructor(story) {
    const { entries } = story.page.asset;
    this.story = story;
    fillMenu(
      this.#entries,
      "",
      entries.map(({ name }, index) => [name, index === 0 ? "" : name]),
    );
    this.#entries.addEventListener("change", () => story.restart(this.#entries.value));
    const title = "Play from the entry, choosing as you go";
    const start = button({ class: "primary", title }, ["Play through"], () => {
      // Space should pause the play, and not press this button again.
      this.#list.focus();
      story.playThrough(this.#entries.value);
    });
    const back = iconButton("back", "Step back ([)", () => story.move(-1));
    const on = iconButton("forward", "Step on (])", () => story.move(1));
    this.element = panel("transcript", "Play", [back, on, entries.length > 1 && this.#entries, start], [this.#list]);
  }

  /** @param {number} current */
  show(current) {
    const { trail, plays } = this.story.playthrough;
    const isListed = (/** @type {number} */ index) => !trail.steps[index] || this.#rows.has(index);
    if (trail !== this.#trail || !isListed(current - 10) || !isListed(current) || !isListed(current + 10))
      this.#fill(current);
    this.#trail = trail;
    this.#entries.value = plays.findLast(({ file }) => file === this.story.page.listing.file)?.entry ?? "";
    if (this.#entries.selectedIndex < 0) this.#entries.value = "";
    for (const [index, row] of this.#rows) {
      row.setAttribute("aria-current", String(index === current));
      row.classList.toggle("ahead", index > current);
      if (index === current) row.hidden = false;
    }
    const row = this.#rows.get(current);
    if (row) this.#list.scrollTop = row.offsetTop - (this.#list.clientHeight - row.offsetHeight) / 2;
  }

  /** @param {number} current */
  #fill(current) {
    const { steps, plays } = this.story.playthrough;
    const [first, end] = [Math.max(current - STEPS_LISTED, 0), Math.min(current + STEPS_LISTED, steps.length)];
    const hadFocus = this.#list.querySelector(":focus") !== null;
    const leap = (/** @type {string} */ words, /** @type {number} */ to) =>
      button({ class: "link" }, [words], () => this.story.goTo(to));
    /** @type {Child[]} */
    const parts = [first > 0 && leap("Earlier steps", first - 1)];
    this.#rows.clear();
    for (let index = first; index < end; index += 1) {
      const { play } = steps[index];
      if (plays.length > 1 && play !== steps[index - 1]?.play)
        parts.push(html("h4", {}, [`Play ${play + 1}: ${isolated(plays[play].file)}`]));
      this.#rows.set(index, this.#rowOf(index));
      parts.push(this.#rows.get(index));
    }
    refill(this.#list, [...parts, end < steps.length && leap("Later steps", end), ...this.#ending()]);
    if (hadFocus) this.#rows.get(current)?.focus();
  }

  /** @param {number} index */
  #rowOf(index) {
    const { playthrough } = this.story;
    const step = playthrough.steps[index];
    const { id, title = id } = playthrough.nodeOf(step);
    const isTaken = chosenIn(step) !== undefined;
    const isTalk = playthrough.assetOf(step).kind === "dialogue";
    const lines = isTalk
      ? step.cues.map((cue) => transcriptLine(cue, isTaken))
      : [textSpan("dim", formatDuration(step.length))];
    const parts = [
      html("span", { class: "node", dir: "auto" }, [isTalk ? title : step.asset]),
      html("span", { class: "lines" }, lines),
    ];
    const row = button({ class: "step", style: `--depth: ${step.depth}` }, parts, () => this.story.goTo(index));
    row.hidden = playthrough.isHidden(index);
    return row;
  }

  #ending() {
    const { playthrough } = this.story;
    const { trail, plays, steps, language } = playthrough;
    const { needsRigOption, rigFile } = this.story.page.listing;
    const last = steps[steps.length - 1];
    const missed = trail.ending === "choice" && plays[last.play].choices[last.choices];
    const option = missed && (missed.text ? `“${isolated(missed.text)}”` : `option ${missed.option + 1}`);
    const command = commandFor(playthrough.playsMade(), language, needsRigOption ? rigFile : undefined);
    const reason = plays[0].from
      ? "No way to this node was found with these start values and results of functions, so the play begins at it."
      : "A value has been set in the middle of the play, which cine play cannot do.";
    return [
      html("p", { class: `ending ${trail.ending}` }, [
        option ? `The route went on with ${option}, which is not offered now.` : ENDING_WORDS[trail.ending],
      ]),
      command ? html("pre", { class: "command" }, [command]) : html("p", { class: "dim" }, [reason]),
    ];
  }
}
