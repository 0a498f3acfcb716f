/** How often the address follows a play, in milliseconds. Browsers refuse to change it much more often. */
const ADDRESS_INTERVAL = 400;

/** Shows what the address asks for: the project's index, or one asset. */
class App {
  #store = new Store();
  #main = /** @type {HTMLElement} */ (document.getElementById("main"));
  #picker = html("select", { "aria-label": "Asset" });
  #status = html("div", { class: "status" });
  #message = html("p", { class: "message", role: "status", hidden: true });
  /** @type {AssetPage | null} */
  #page = null;
  #place = readAddress("", []);
  /** The address as it was last read or written. */
  #address = "";

  start() {
    const { sidecar } = document.body.dataset;
    const brand = html("a", { class: "brand", href: "#index", title: "All assets" }, [
      "cine",
      textSpan("dim", " preview"),
    ]);
    document.getElementById("header")?.append(brand, this.#picker, this.#status);
    this.#main.before(this.#message);
    this.#picker.addEventListener("change", () => (location.hash = this.#picker.value));
    addEventListener("hashchange", () => this.#followAddress());
    addEventListener("error", ({ message }) => this.#say(`Something went wrong in this page: ${message}`));
    addEventListener("keydown", (event) => this.#page && onKey(event, this.#page));
    for (const type of ["keyup", "click", "change"]) addEventListener(type, (event) => this.#onInput(event));
    setInterval(() => this.#writeAddress(), ADDRESS_INTERVAL);
    this.#listAssets();
    this.#followAddress();
    if (sidecar) watchForSaves(sidecar, (save) => this.#onSave(save));
  }

  #listAssets() {
    fillMenu(this.#picker, "", [
      ["All assets", "#index"],
      ...this.#store.index.assets.map(({ file }) => [file, linkTo(file)]),
    ]);
  }

  /** Tells of something that went wrong; empty words take that back. @param {string} words */
  #say(words) {
    this.#message.hidden = !words;
    refill(this.#message, [words, button({ class: "link" }, ["Dismiss"], () => this.#say(""))]);
  }

  #followAddress() {
    const { speed, hidesGuides, isMuted, aspect } = this.#place;
    this.#address = location.hash;
    this.#place = { ...readAddress(location.hash, this.#store.index.assets), speed, hidesGuides, isMuted, aspect };
    this.#render();
  }

  /** @param {Event} event */
  #onInput({ target, type }) {
    const isOnLink = type === "click" && target instanceof Element && target.closest("a");
    if (!isOnLink) this.#writeAddress();
  }

  #writeAddress() {
    // An address that has changed from outside is yet to be followed.
    if (!this.#page || location.hash !== this.#address || addressOf(this.#place) === this.#address) return;
    history.replaceState(null, "", addressOf(this.#place));
    this.#address = location.hash;
  }

  /** @param {Save} save */
  #onSave(save) {
    if (save.revision === this.#store.revision) return;
    if (this.#store.accept(save)) {
      const scrolled = this.#main.scrollTop;
      this.#listAssets();
      this.#render();
      this.#main.scrollTop = scrolled;
    } else {
      this.#writeAddress();
      location.reload();
    }
  }

  #render() {
    const store = this.#store;
    const place = this.#place;
    const listing = store.listingOf(place.file);
    this.#page?.close();
    this.#page = null;
    this.#say(place.file && !listing ? `There is no file “${place.file}” in this page.` : "");
    document.title = `${listing?.id ?? listing?.file ?? "Project"} · cine preview`;
    this.#picker.value = listing ? linkTo(listing.file) : "#index";
    refill(this.#status, this.#heading(listing));
    if (!listing) return refill(this.#main, [projectPage(store)]);

    this.#page = this.#makePage(listing);
    const coversFinding = this.#page !== null && place.finding !== undefined;
    refill(this.#main, [this.#page?.element, errorNotice(store, listing, !coversFinding)]);
    this.#page?.open();
  }

  /** Null if there is nothing to show. @param {Listing} listing */
  #makePage(listing) {
    const asset = listing.piece ? this.#store.asset(listing.piece) : null;
    const hasGraph = asset?.kind === "dialogue" && asset.nodes.length > 0;
    if (asset?.cameras?.length === 0) this.#say("This rig has no cameras.");
    if (!asset || asset.cameras?.length === 0 || !(listing.pack || hasGraph)) return null;
    try {
      return new AssetPage(this.#store, listing, asset, this.#place, (words) => this.#say(words));
    } catch (error) {
      this.#say(`It cannot be played here: ${messageOf(error)}.`);
      return null;
    }
  }

  /** @param {Listing | undefined} listing @returns {Child[]} */
  #heading(listing) {
    const { index } = this.#store;
    const faults = listing ? faultsBearingOn(this.#store, listing) : index.faults;
    const plays = !listing || (listing.pack !== undefined && !listing.stale);
    return [
      listing && kindBadge(listing),
      listing && textSpan("bounds", formatBounds(listing)),
      listing?.budget !== undefined &&
        textSpan(isOverBudget(listing) ? "over" : "dim", `budget ${formatDuration(listing.budget)}`),
      html("i", { class: "gap" }),
      ...faultBadges(faults),
      index.failures.length > 0 && textSpan("badge error", counted(index.failures.length, "failure")),
      faults.length + index.failures.length === 0 && plays && textSpan("badge good", "no faults"),
      Boolean(document.body.dataset.sidecar) && textSpan("badge watching", "watching"),
    ];
  }
}

new App().start();
