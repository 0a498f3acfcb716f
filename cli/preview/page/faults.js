// Diagnostics, as `cine check` words them.

/** A long list is cut here, as a broken stage can fault every cue of a project. */
const MOST_FAULTS_SHOWN = 300;

/** @param {Fault} fault @param {string} [link] */
function faultCard({ rule, severity, file, span, subject, message, help, excerpt }, link) {
  const [before, marked, after] = excerpt;
  return html("article", { class: `fault ${severity}` }, [
    html("p", {}, [textSpan("rule", `${severity}[${rule}]`), " ", subject && `${subject}: `, message]),
    html(link ? "a" : "span", { class: "where", href: link }, [`${file}:${span[0]}:${span[1]}`]),
    html("pre", {}, [before.trimStart(), html("mark", {}, [marked || " "]), after]),
    help && html("p", { class: "dim" }, [`help: ${help}`]),
  ]);
}

/** @param {Fault[]} faults @param {(fault: Fault) => string | undefined} [linkOf] */
function faultCards(faults, linkOf) {
  const left = faults.length - MOST_FAULTS_SHOWN;
  const cards = faults.slice(0, MOST_FAULTS_SHOWN).map((fault) => faultCard(fault, linkOf?.(fault)));
  return [...cards, left > 0 && html("p", { class: "dim" }, [`…and ${left} more, which cine check lists.`])];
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

/** @param {Fault[]} faults @param {{subject: string}} place */
function faultsAt(faults, { subject }) {
  return subject ? faults.filter((fault) => fault.subject.startsWith(subject)) : [];
}

/**
 * The errors that bear on an asset: its own, and its rig's. If it does not play and has none of its
 * own, they are in what it rests on, such as its stage or its project.
 * @param {Index} index
 * @param {Listing} listing
 */
function errorsFor(index, listing) {
  const errors = index.faults.filter((fault) => fault.severity === "error");
  const rigFile = listing.rig && index.assets.find((each) => each.piece === listing.rig)?.file;
  const own = errors.filter(({ file }) => [listing.file, ...listing.scripts, rigFile].includes(file));
  if (own.length > 0 || (listing.bounds && !listing.stale)) return own;
  const playable = new Set(index.assets.filter(({ kind }) => kind !== "track").map(({ file }) => file));
  return errors.filter(({ file }) => !playable.has(file));
}

/** What lies over an asset that has errors; null if it has none. @param {Index} index @param {Listing} listing */
function errorNotice(index, listing) {
  const errors = errorsFor(index, listing);
  const count = errors.length + index.failures.length;
  if (count === 0) return null;
  let state = listing.bounds ? "It plays all the same" : "It cannot play";
  if (listing.stale || index.failures.length > 0) state = "Showing the last good version";
  return html("details", { class: "notice", open: true, role: "alert" }, [
    html("summary", {}, [html("b", {}, [counted(count, "error")]), ` · ${state}`]),
    html("div", {}, [...index.failures.map(failureCard), ...faultCards(errors)]),
  ]);
}
