// A picture of every shot of an asset, with the lines that are spoken in it.

const THUMBNAIL_HEIGHT = 200;

/** The storyboard shows so many shots, and then a button for more. */
const SHOTS_AT_ONCE = 120;

/** Under a picture, so many of its lines are given. */
const MOST_LINES_LISTED = 6;

/** When its dolly or its blend is over, or else its middle; unless the screen is black then. @param {Shot} shot */
function tellingTime({ world, start, from, until }) {
  const last = Math.max(until - 1 / FRAMES_A_SECOND, from);
  const settled = start.over > 0 ? Math.min(from + start.over, last) : (from + until) / 2;
  const times = [world.asset.kind === "dialogue" ? last : settled, last, from];
  return times.find((time) => world.momentAt(time).fade < 0.5) ?? times[0];
}

/** @param {Shot} shot @param {number} number */
function shotCard(shot, number) {
  const { world, start, from, lasts, lines, place } = shot;
  const time = tellingTime(shot);
  const moment = world.momentAt(time);
  const size = [Math.round(THUMBNAIL_HEIGHT * widestRatio(world.screen)), THUMBNAIL_HEIGHT];
  const canvas = html("canvas", { role: "img", "aria-label": `Shot ${number}` });
  paintPicture(canvas, world, moment, { size, detail: 2, hasGuides: false });
  const when = world.asset.kind === "dialogue" ? start.subject : `${timecode(from)} · ${formatDuration(lasts)}`;
  const listed = lines.slice(0, MOST_LINES_LISTED);
  return html("a", { class: "shot", href: addressOf({ ...place, time }) }, [
    canvas,
    html("h3", {}, [`${number}. ${captionOf(moment)}`]),
    html("p", { class: "dim" }, [when]),
    ...listed.map(({ name, text }) =>
      html("p", {}, [html("b", { dir: "auto" }, [name]), html("span", { dir: "auto" }, [text])]),
    ),
    lines.length > listed.length && html("p", { class: "dim" }, [`and ${lines.length - listed.length} more`]),
  ]);
}

class Storyboard {
  #cards = html("div", { class: "shots" });
  #more = button({ hidden: true }, ["More shots"], () => this.#addCards(SHOTS_AT_ONCE));
  #timer = 0;

  /** @param {AssetPage} page */
  constructor(page) {
    this.shots = shotsOf(page);
    const close = button({}, ["Close"], () => page.toggleStoryboard());
    this.element = panel(
      "storyboard",
      "Storyboard",
      [close],
      [html("div", { class: "details" }, [this.#cards, this.#more])],
    );
    this.#addCards(SHOTS_AT_ONCE);
  }

  /** Adds one at a time, so that the page goes on answering. @param {number} count */
  #addCards(count) {
    this.#more.hidden = count > 0;
    this.#cards.setAttribute("aria-busy", String(count > 0));
    if (count === 0) return;
    const { done, value } = this.shots.next();
    if (done) {
      this.#cards.setAttribute("aria-busy", "false");
      if (this.#cards.childElementCount === 0)
        this.#cards.append(textSpan("dim", "It has no shots and gives the camera no orders."));
      return;
    }
    this.#cards.append(shotCard(value, this.#cards.childElementCount + 1));
    this.#timer = setTimeout(() => this.#addCards(count - 1));
  }

  close() {
    clearTimeout(this.#timer);
    this.element.remove();
  }
}
