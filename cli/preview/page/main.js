/** Shows what the address asks for: the project's index, or one asset. */
class App {
  #store = new Store();
  #header = /** @type {HTMLElement} */ (document.getElementById("header"));
  #main = /** @type {HTMLElement} */ (document.getElementById("main"));
  /** @type {AssetPage | null} */
  #page = null;
  /** @type {ViewState} */
  #place = { file: "", time: 0 };

  start() {
    const { sidecar } = document.body.dataset;
    addEventListener("hashchange", () => this.#followAddress());
    addEventListener("keydown", (event) => this.#page?.onKey(event));
    for (const type of ["keyup", "click"]) addEventListener(type, (event) => this.#onInput(event));
    this.#followAddress();
    if (sidecar) watchForSaves(sidecar, (save) => this.#onSave(save));
  }

  #followAddress() {
    const asked = new URLSearchParams(location.hash.slice(1));
    const { assets } = this.#store.index;
    const file = asked.get("file") ?? (assets.length === 1 && !asked.has("index") ? assets[0].file : "");
    this.#place = { file, node: asked.get("node") ?? undefined, time: Number(asked.get("t")) || 0 };
    this.#render();
  }

  /** @param {Event} event */
  #onInput({ target, type }) {
    const isOnLink = type === "click" && target instanceof Element && target.closest("a");
    if (this.#page && !isOnLink) this.#writeAddress();
  }

  /** The address holds the place, so that it can be shared and outlasts a reload. */
  #writeAddress() {
    const { file, node, time } = this.#place;
    if (file) history.replaceState(null, "", `${linkTo(file, node)}&t=${rounded(time, 6)}`);
  }

  /** @param {Save} save */
  #onSave(save) {
    if (save.revision === this.#store.revision) return;
    if (this.#store.recording(save)) {
      const scrolled = this.#main.scrollTop;
      this.#render();
      this.#main.scrollTop = scrolled;
    } else {
      this.#writeAddress();
      location.reload();
    }
  }

  #render() {
    const { index } = this.#store;
    const listing = index.assets.find(({ file }) => file === this.#place.file);
    const faults = listing ? index.faults.filter(({ file }) => file === listing.file || listing.scripts.includes(file)) : index.faults;
    const wasWide = this.#page?.element.classList.contains("wide");
    this.#page?.close();
    this.#page = null;
    document.title = `${listing?.id ?? listing?.file ?? "Project"} · cine preview`;
    refill(this.#header, this.#heading(listing, faults));
    if (!listing) return refill(this.#main, [projectPage(index)]);

    const asset = this.#store.asset(listing.piece);
    const hasGraph = listing.kind === "dialogue" && Boolean(asset?.nodes?.length);
    if (asset && (listing.bounds || hasGraph)) {
      this.#page = new AssetPage(listing, asset, this.#store.asset(listing.rig), faults, this.#place);
      this.#page.element.classList.toggle("wide", wasWide === true);
    }
    refill(this.#main, [this.#page?.element, errorNotice(index, listing)]);
    this.#page?.open();
  }

  /** @param {Listing | undefined} listing @param {Fault[]} faults @returns {Child[]} */
  #heading(listing, faults) {
    const { assets } = this.#store.index;
    const picker = html("select", { "aria-label": "Asset" }, [
      new Option("All assets", "#index"),
      ...assets.map((each) => new Option(each.file, linkTo(each.file), false, each === listing)),
    ]);
    picker.addEventListener("change", () => (location.hash = picker.value));
    return [
      html("a", { class: "brand", href: "#index", title: "All assets" }, ["cine", textSpan("dim", " preview")]),
      picker,
      listing && kindBadge(listing),
      listing && textSpan("bounds", formatBounds(listing)),
      listing?.budget !== undefined && textSpan(isOverBudget(listing) ? "over" : "dim", `budget ${formatDuration(listing.budget)}`),
      html("i", { class: "gap" }),
      ...faultBadges(faults),
      faults.length + this.#store.index.failures.length === 0 && Boolean(!listing || listing.bounds) && !listing?.stale && textSpan("badge good", "no faults"),
      Boolean(document.body.dataset.sidecar) && textSpan("badge watching", "watching"),
    ];
  }
}

new App().start();
