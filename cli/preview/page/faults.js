// Diagnostics, as `cine check` words them, and the places that they open at.

/** A long list is cut here, as a broken stage can fault every cue of a project. */
const MOST_FAULTS_SHOWN = 300;

/** @type {WeakMap<Index, Map<string | undefined, Fault[]>>} */
const FAULTS_BY_OWNER = new WeakMap();

/** @param {Fault} fault */
function isError({ severity }) {
  return severity === "error";
}

/**
 * The faults by the file of the asset that each is about. That is the asset that it is in; for one in a translation or
 * a project file, the asset that a note points to, or that its witness ends in.
 * @param {Index} index
 */
function faultsByOwner(index) {
  return remembered(FAULTS_BY_OWNER, index, () => {
    const owners = new Map(index.assets.flatMap(({ file, scripts }) => [file, ...scripts].map((each) => [each, file])));
    return groupBy(index.faults, ({ file, notes, witness }) =>
      [file, ...notes.map((note) => note.file), witness.at(-1)?.[1] ?? ""]
        .map((each) => owners.get(each))
        .find(Boolean),
    );
  });
}

/** @param {Store} store @param {string} file */
function faultsOf(store, file) {
  return faultsByOwner(store.index).get(file) ?? [];
}

/**
 * What an address calls a finding. Several at one place are told apart by a hash of their words.
 * @param {Fault} fault
 */
function findingName({ rule, file, span, message }) {
  const hash = [...message].reduce((sum, letter) => (sum * 31 + Number(letter.codePointAt(0))) % 999_983, 0);
  return `${rule} ${file}:${span[0]}:${span[1]} ${hash}`;
}

/**
 * Gives a function that finds which of some places a fault is in: its index, or -1.
 * @param {AssetData} asset
 * @param {(Place & Partial<StoryNode>)[]} places
 */
function placeFinder(asset, places) {
  const isWritten = (/** @type {Partial<StoryNode>} */ { isGenerated, id, title }) => !isGenerated || id === title;
  const written = [...places.keys()].filter((index) => isWritten(places[index]));
  const compare = (/** @type {Span} */ a, /** @type {Span} */ b) => a[0] - b[0] || a[1] - b[1];
  written.sort((a, b) => compare(places[a].span, places[b].span));
  const byFile = groupBy(written, (index) => asset.sources[places[index].source ?? 0].file);
  return (/** @type {Fault} */ fault) => {
    const { file, span } = [fault, ...fault.notes].find((each) => byFile.has(each.file)) ?? fault;
    const inFile = byFile.get(file) ?? [];
    const last = inFile[countWhile(inFile, (index) => compare(places[index].span, span) <= 0) - 1];
    const { span: around = [], subject } = places[last] ?? {};
    // In Yarn a fault may be in a command or a header, and then it goes with the line before.
    if (compare(span, around.slice(2)) <= 0 || (subject && fault.subject.startsWith(subject))) return last;
    if (asset.yarnLinks) return last ?? inFile[0] ?? -1;
    return inFile.find((index) => places[index].subject && places[index].subject === fault.subject) ?? -1;
  };
}

/** @param {Fault} fault @param {string | undefined} owner The file of its asset. */
function faultCard(fault, owner) {
  const { rule, severity, file, span, subject, message, help, excerpt, witness, sighting } = fault;
  const [before, marked, after] = excerpt;
  const href = owner && linkTo(owner, { finding: findingName(fault) });
  const offer = witness.length > 0 ? "Replay the way there" : sighting && "Show the frame";
  return html("article", { class: `fault ${severity}` }, [
    html("p", {}, [textSpan("rule", `${severity}[${rule}]`), " ", subject && `${isolated(subject)}: `, message]),
    html(href ? "a" : "span", { class: "where", href }, [
      `${file}:${span[0]}:${span[1]}`,
      href && offer && html("b", {}, [` · ${offer}`]),
    ]),
    html("pre", {}, [before.trimStart(), html("mark", {}, [marked || " "]), after]),
    help && html("p", { class: "dim" }, [`help: ${help}`]),
  ]);
}

/** @param {Store} store @param {Fault[]} faults */
function faultCards(store, faults) {
  const shown = faults.slice(0, MOST_FAULTS_SHOWN);
  const wanted = new Set(shown);
  const owners = new Map(
    [...faultsByOwner(store.index)].flatMap(([file, own]) =>
      own.filter((each) => wanted.has(each)).map((each) => [each, file]),
    ),
  );
  const left = faults.length - shown.length;
  const cards = shown.map((fault) => faultCard(fault, owners.get(fault)));
  return [...cards, left > 0 && html("p", { class: "dim" }, [`…and ${left} more, which cine check lists.`])];
}

/** The finding that the page is showing. @param {Store} store @param {Fault} fault @param {() => void} forget */
function markedFinding(store, fault, forget) {
  const hint = fault.witness.length > 0 && "The Play panel lists the way there. Step through it with [ and ].";
  return html("div", { class: "marked" }, [
    ...faultCards(store, [fault]),
    html("p", { class: "dim" }, [hint, " ", button({ class: "link" }, ["Dismiss"], forget)]),
  ]);
}

/** @param {string} failure */
function failureCard(failure) {
  return html("article", { class: "fault error" }, [html("p", {}, [textSpan("rule", "error"), " ", failure])]);
}

/** @param {Fault[]} faults */
function faultBadges(faults) {
  return ["error", "warning"].map((severity) => {
    const count = faults.filter((fault) => fault.severity === severity).length;
    return count > 0 && textSpan(`badge ${severity}`, counted(count, severity));
  });
}

/**
 * The faults that bear on an asset: its own, and its rig's errors. If it does not play and has no error of its own,
 * those are in what it rests on, such as its stage, its project or an asset that it plays.
 * @param {Store} store
 * @param {Listing} listing
 */
function faultsBearingOn(store, listing) {
  const own = faultsOf(store, listing.file);
  const ofRig = faultsOf(store, listing.rigFile ?? "").filter(isError);
  if (own.some(isError) || (listing.pack && !listing.stale)) return [...own, ...ofRig];
  const elsewhere = [...faultsByOwner(store.index)].filter(
    ([file]) => !file || store.listingOf(file)?.kind === "track",
  );
  const causes = [...ofRig, ...elsewhere.flatMap(([, faults]) => faults).filter(isError)];
  return [...own, ...(causes.length > 0 ? causes : store.index.faults.filter(isError))];
}

/**
 * What lies over an asset that has errors or cannot play; otherwise null.
 * @param {Store} store
 * @param {Listing} listing
 * @param {boolean} isOpen
 */
function errorNotice(store, listing, isOpen) {
  const { failures } = store.index;
  const faults = faultsBearingOn(store, listing);
  const errors = faults.filter(isError);
  const count = errors.length + failures.length;
  if (count === 0 && listing.pack && !listing.stale) return null;
  let state = listing.pack ? "It plays all the same" : "It cannot play";
  if (listing.stale) state = "Showing the last good version";
  const warnings = listing.pack ? [] : faults.filter(({ severity }) => severity === "warning");
  return html("details", { class: "notice", open: isOpen || undefined, role: "alert" }, [
    html("summary", {}, [
      html("b", {}, [count > 0 ? counted(count, "error") : "The file holds no asset now"]),
      ` · ${state}`,
    ]),
    html("div", {}, [...failures.map(failureCard), ...faultCards(store, [...errors, ...warnings])]),
  ]);
}
