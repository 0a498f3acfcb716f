// The index of a project: every asset with its bounds against its budget, and the diagnostics.

const KIND_NAMES = { scene: "scene", cues: "cue sheet", dialogue: "dialogue", rig: "rig", track: "track" };

/** @param {Listing} listing */
function kindBadge({ kind }) {
  return textSpan(`badge kind-${kind ?? "none"}`, kind ? KIND_NAMES[kind] : "unread");
}

/** Its bounds, if it is of a kind that plays. @param {Listing} listing */
function boundsOf({ kind, bounds }) {
  return kind === "rig" || kind === "track" ? undefined : bounds;
}

/** @param {Listing} listing */
function formatBounds(listing) {
  const bounds = boundsOf(listing);
  if (!bounds) return listing.bounds ? "" : "cannot play";
  const { shortest, longest, once, exact } = bounds;
  if (longest === null) return `${formatDuration(shortest)} to no end (${formatDuration(once)} without repeats)`;
  const range =
    shortest === longest ? formatDuration(longest) : `${formatDuration(shortest)} to ${formatDuration(longest)}`;
  return exact ? range : `within ${range}`;
}

/** @param {Listing} listing */
function isOverBudget(listing) {
  const bounds = boundsOf(listing);
  return bounds !== undefined && (bounds.longest ?? Infinity) > (listing.budget ?? Infinity);
}

/**
 * The shortest and longest play as bars, against a budget whose line is in the same place in every row.
 * @param {Listing} listing
 */
function boundsGauge(listing) {
  const bounds = boundsOf(listing);
  if (!bounds || listing.budget === undefined) return null;
  const full = listing.budget / 0.8 || 1;
  const bar = (/** @type {string} */ name, /** @type {number} */ seconds) =>
    html("i", { class: name, style: `width: ${Math.min((seconds / full) * 100, 100)}%` });
  const state = isOverBudget(listing) ? "over" : "within";
  return html("div", { class: `gauge ${state}` }, [
    bar("most", bounds.longest ?? Infinity),
    bar("least", bounds.shortest),
  ]);
}

/** @param {Listing} listing @param {Fault[]} faults */
function assetRow(listing, faults) {
  const { file, id, budget, stale } = listing;
  const cells = [
    [html("a", { href: linkTo(file) }, [id ?? file]), textSpan("where", file)],
    [kindBadge(listing)],
    [formatBounds(listing)],
    [boundsGauge(listing)],
    [budget !== undefined && textSpan(isOverBudget(listing) ? "over" : "", formatDuration(budget))],
    [...faultBadges(faults), stale && textSpan("badge", "last good version")],
  ];
  return html(
    "tr",
    {},
    cells.map((parts) => html("td", {}, parts)),
  );
}

/** @param {Index} index */
function projectTotals({ assets, faults }) {
  const longest = assets.reduce(
    (sum, listing) => sum + (boundsOf(listing)?.longest ?? boundsOf(listing)?.once ?? 0),
    0,
  );
  const tile = (/** @type {string} */ figure, /** @type {string} */ words, tone = "") =>
    html("div", { class: `tile ${figure === "0" ? "" : tone}` }, [html("b", {}, [figure]), words]);
  const errors = faults.filter(isError).length;
  return html("div", { class: "tiles" }, [
    tile(String(assets.length), assets.length === 1 ? "asset" : "assets"),
    tile(formatDuration(longest), "at the longest, without repeats"),
    tile(String(assets.filter(isOverBudget).length), "over budget", "error"),
    tile(String(errors), errors === 1 ? "error" : "errors", "error"),
    tile(String(faults.length - errors), faults.length - errors === 1 ? "warning" : "warnings", "warning"),
  ]);
}

/** @param {Store} store */
function projectPage(store) {
  const { index } = store;
  const { assets, faults, failures } = index;
  const rows = assets.map((listing) => assetRow(listing, faultsOf(store, listing.file)));
  const filter = html("input", { type: "search", placeholder: "Filter", "aria-label": "Filter the assets" });
  filter.addEventListener("input", () => {
    for (const row of rows) row.hidden = !row.textContent?.toLowerCase().includes(filter.value.toLowerCase());
  });
  const headings = ["Asset", "Kind", "Plays for", "", "Budget", "Faults"].map((heading) => html("th", {}, [heading]));
  const table = html("table", {}, [html("thead", {}, [html("tr", {}, headings)]), html("tbody", {}, rows)]);
  const cards = [...failures.map(failureCard), ...faultCards(store, faults)];
  const isClean = faults.length + failures.length === 0;
  return html("div", { class: "project" }, [
    projectTotals(index),
    panel("assets", "Assets", [filter], [table]),
    panel(
      "diagnostics",
      "Diagnostics",
      [],
      [html("div", { class: "details" }, isClean ? [textSpan("dim", "No faults.")] : cards)],
    ),
  ]);
}
