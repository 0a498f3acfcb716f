// The panel of the story's variables, and of all else that the game would decide.

/** Of a longer list, only so many variables have a row, and a filter finds the rest. */
const MOST_VARIABLES_LISTED = 200;

/** The values that some `NAME=VALUE` give to one name. @param {string[]} settings @param {string} name */
function valuesFor(settings, name) {
  return settings.filter((setting) => setting.startsWith(`${name}=`)).map((setting) => setting.slice(name.length + 1));
}

/** @param {string[]} settings @param {string} name @param {string[]} values */
function withValues(settings, name, values) {
  return [
    ...settings.filter((setting) => !setting.startsWith(`${name}=`)),
    ...values.map((value) => `${name}=${value}`),
  ];
}

/** @param {Variable} variable */
function inputFor({ name, type, members }) {
  const choices = type === "bool" ? ["false", "true"] : members?.split("\n").slice(0, -1);
  if (choices)
    return html(
      "select",
      { "aria-label": name },
      choices.map((choice) => new Option(choice, choice)),
    );
  return html("input", { "aria-label": name, dir: "auto", inputmode: type === "text" ? "text" : "decimal" });
}

/** @param {string} name @param {HTMLElement} input @param {string} [about] */
function settingRow(name, input, about) {
  return html("label", {}, [html("span", { dir: "auto", title: name }, [name]), input, textSpan("dim", about ?? "")]);
}

/** It leaves alone what is being typed. @param {HTMLInputElement | HTMLSelectElement} input @param {string} value */
function showValue(input, value) {
  if (!input.dataset.typing) input.value = value;
}

class VariablesPanel {
  #language = html("select", { "aria-label": "Language" });
  #seed = html("input", { "aria-label": "Seed", inputmode: "numeric", placeholder: "0" });
  #when = html("select", { "aria-label": "When a value is set" }, [
    new Option("from this step"),
    new Option("from the start"),
  ]);
  #filter = html("input", { type: "search", placeholder: "Filter", "aria-label": "Filter the variables" });
  #rows = html("div", { class: "settings" });
  #clear = button({ title: "Drop the seed, and every value that was set here" }, ["Clear"], () => this.#clearAll());
  /** @type {Map<string, HTMLInputElement | HTMLSelectElement>} By the kind and the name of what each sets. */
  #inputs = new Map();
  /** The names that have rows. */
  #listed = "";
  /** @type {StoryValues} */
  #values = { variables: [], functions: [], awaited: [] };

  /** @param {Story} story */
  constructor(story) {
    const { languages, kind } = story.page.asset;
    this.story = story;
    fillMenu(
      this.#language,
      "",
      languages.map(({ code }, index) => [code, index === 0 ? "" : code]),
    );
    this.#language.addEventListener("change", () =>
      story.replay(structuredClone(story.playthrough.plays), this.#language.value),
    );
    this.#seed.addEventListener("change", () => this.#setSeed(this.#seed.value.trim()));
    this.#filter.addEventListener("input", () => this.show(this.#values));
    const head = html("div", { class: "settings" }, [
      languages.length > 1 && settingRow("language", this.#language),
      kind === "dialogue" && settingRow("seed", this.#seed),
      kind === "dialogue" && settingRow("set values", this.#when),
    ]);
    this.element = html("div", { class: "details variables" }, [head, this.#filter, this.#rows, this.#clear]);
    this.element.addEventListener(
      "input",
      ({ target }) => target instanceof HTMLInputElement && (target.dataset.typing = "yes"),
    );
    for (const type of ["change", "focusout"]) {
      this.element.addEventListener(
        type,
        ({ target }) => target instanceof HTMLElement && delete target.dataset.typing,
        true,
      );
    }
  }

  /** Changes the play that is showing. @param {(play: Play) => void} change */
  #change(change) {
    const { playthrough, step } = this.story;
    const plays = structuredClone(playthrough.plays);
    change(plays[playthrough.steps[step].play]);
    this.story.replay(plays);
  }

  /** @param {string} seed */
  #setSeed(seed) {
    if (seed === "" || isSeed(seed)) this.#change((play) => (play.seed = seed));
    else this.story.page.say("A seed is a whole number from 0 to 18446744073709551615.");
  }

  #clearAll() {
    this.#change((play) => Object.assign(play, { seed: "", flags: [], answers: [], functions: [], edits: [] }));
  }

  /** @param {string} name @param {string} value */
  #setVariable(name, value) {
    const { playthrough, step } = this.story;
    const { choices, play: number } = playthrough.steps[step];
    // A value is set as a node is entered, and a step that resumes one enters none.
    const entered = playthrough.steps
      .slice(0, step + 1)
      .filter((each) => each.play === number && each.choices === choices && !each.resumes);
    const nodes = Math.max(entered.length - 1, 0);
    const isAtStart = this.#when.selectedIndex === 1 || choices + nodes === 0;
    this.#change((play) => {
      const isReplaced = (/** @type {Edit} */ edit) =>
        edit.setting.startsWith(`${name}=`) && (isAtStart || (edit.choices === choices && edit.nodes === nodes));
      play.edits = play.edits.filter((edit) => !isReplaced(edit));
      if (isAtStart) play.flags = withValues(play.flags, name, [value]);
      else play.edits.push({ choices, nodes, setting: `${name}=${value}` });
    });
  }

  /**
   * A row for what the game gives each time that it is asked.
   * @param {"functions" | "answers"} kind
   * @param {string} name
   */
  #answerRow(kind, name) {
    const label = kind === "functions" ? `${name}()` : name;
    const about = kind === "functions" ? "result" : "answer";
    const input = html("input", {
      "aria-label": `${about} of ${label}`,
      title: "Several values, with commas between them, are given in turn",
    });
    input.addEventListener("change", () => {
      const values = input.value
        .normalize()
        .split(",")
        .map((value) => value.trim());
      this.#change((play) => (play[kind] = withValues(play[kind], name, values.filter(Boolean))));
    });
    this.#inputs.set(`${kind} ${name}`, input);
    return settingRow(label, input, about);
  }

  /** @param {Variable} variable */
  #variableRow(variable) {
    const input = inputFor(variable);
    input.addEventListener("change", () => this.#setVariable(variable.name, input.value.normalize()));
    this.#inputs.set(`variable ${variable.name}`, input);
    return settingRow(
      variable.name,
      input,
      variable.owner === "game" ? "game's" : variable.members ? "" : variable.type,
    );
  }

  /** @param {Variable[]} variables @param {StoryValues} values */
  #makeRows(variables, { functions, awaited, variables: all }) {
    this.#inputs.clear();
    refill(this.#rows, [
      all.length === 0 && html("p", { class: "dim" }, ["It has no variables and no flags."]),
      ...variables.map((variable) => this.#variableRow(variable)),
      functions.length + awaited.length > 0 && html("h4", {}, ["What the game gives"]),
      ...functions.map((name) => this.#answerRow("functions", name)),
      ...awaited.map((name) => this.#answerRow("answers", name)),
    ]);
  }

  /** @param {StoryValues} values */
  show(values) {
    const { playthrough, step } = this.story;
    const play = playthrough.plays[playthrough.steps[step].play];
    const wanted = searchForm(this.#filter.value.trim());
    const variables = values.variables
      .filter(({ name }) => searchForm(name).includes(wanted))
      .slice(0, MOST_VARIABLES_LISTED);
    const listed = JSON.stringify([variables.map(({ name }) => name), values.functions, values.awaited]);
    if (listed !== this.#listed) this.#makeRows(variables, values);
    const before = new Map(this.#values.variables.map(({ name, value }) => [name, value]));
    for (const { name, value } of variables) {
      const input = this.#inputs.get(`variable ${name}`);
      if (input) showValue(input, value);
      if (before.has(name) && before.get(name) !== value) input?.animate([{ background: "#8a5a1c" }, {}], 1500);
    }
    for (const [key, input] of this.#inputs) {
      const [, kind, name] = key.match(/^(functions|answers) ([^]*)$/) ?? [];
      if (kind === "functions" || kind === "answers") showValue(input, valuesFor(play[kind], name).join(", "));
    }
    showValue(this.#seed, play.seed);
    this.#language.value = playthrough.language;
    if (this.#language.selectedIndex < 0) this.#language.selectedIndex = 0;
    this.#filter.hidden = values.variables.length < 12;
    this.#clear.hidden = !play.seed && [play.flags, play.answers, play.functions, play.edits].flat().length === 0;
    this.#listed = listed;
    this.#values = values;
  }
}
