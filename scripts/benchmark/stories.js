"use strict";

// Stories that are hard to prove, from a fixed seed. Each function returns files by name.

const range = (count) => Array.from({ length: count }, (_, index) => index);
const dialogue = (nodes, start = "start") => `Dialogue(speakers: [], start: "${start}", nodes: [\n${nodes.join(",\n")},\nEnd(id: "end")])\n`;
const line = (dice, id, next, words = 3 + dice.below(12)) => `Line(id: "${id}", text: "${dice.sentence(words)}", next: "${next}")`;
const act = (id, actions, next) => `Do(id: "${id}", actions: [${actions.join(", ")}], next: "${next}")`;
const branch = (id, condition, then, otherwise) => `Branch(id: "${id}", if: "${condition}", then: "${then}", else: "${otherwise}")`;
const choice = (id, options) => `Choice(id: "${id}", options: [${options.join(", ")}])`;
const flag = (key, value) => `Flag(key: "${key}", value: ${value})`;
const add = (key, by) => `Add(key: "${key}", by: ${by})`;
const set = (key, to) => `Set(key: "${key}", to: "${to}")`;
const project = (variables, rest = "") => `variables:\n${variables.map((each) => `  ${each}\n`).join("")}${rest}`;

function option(next, condition, once) {
  return `(text: "About ${next}", next: "${next}"${condition ? `, if: "${condition}"` : ""}${once ? ", once: true" : ""})`;
}

/** Each topic opens after an earlier one, and leaving needs the last. With `hasLock`, one topic closes that. */
function hub(dice, count, hasLock) {
  const last = count - 1;
  const parent = (topic) => dice.below(topic === last ? topic - 1 : topic);
  const condition = (topic) => (topic === 0 ? "" : `t${parent(topic)}${topic === last ? " and not cross" : ""}`);
  const topics = range(count).flatMap((topic) => [
    line(dice, `ask${topic}`, `note${topic}`),
    act(`note${topic}`, [flag(`t${topic}`, true), ...(hasLock && topic === last - 1 ? [flag("cross", true)] : [])], "hub"),
  ]);
  return dialogue([
    act("start", [flag("cross", false), ...range(count).map((topic) => flag(`t${topic}`, false))], "hub"),
    choice("hub", [...range(count).map((topic) => option(`ask${topic}`, condition(topic), true)), option("end", `t${last}`)]),
    ...topics,
  ]);
}

/** The only way out costs a fare, which the player can always earn back by selling. */
function shop(dice, hasRange) {
  const prices = range(10).map(() => 5 + dice.below(60));
  const limits = (most) => (hasRange ? `, min: 0, max: ${most}` : "");
  const variables = [`gold: {start: 200${limits(1000)}}`, ...prices.map((_, item) => `item${item}: {start: 0${limits(9)}}`)];
  const options = prices.flatMap((price, item) => [option(`buy${item}`, `gold >= ${price} and item${item} < 9`), option(`sell${item}`, `item${item} > 0`)]);
  const trades = prices.flatMap((price, item) => [
    act(`buy${item}`, [add("gold", -price), add(`item${item}`, 1)], "thanks"),
    act(`sell${item}`, [add("gold", price >> 1), add(`item${item}`, -1)], "thanks"),
  ]);
  const nodes = [choice("start", [...options, option("work", "gold < 50"), option("end", "gold >= 20")]), act("work", [add("gold", 3)], "thanks")];
  return { "cine.yaml": project(variables), "shop.ron": dialogue([...nodes, ...trades, line(dice, "thanks", "start")]) };
}

/** The first half sets 60 flags and moves 3 counters, and the second half reads them. With `hasLock`, the last choice can come up empty. */
function longStory(dice, hasLock) {
  const beats = 400;
  const anyFlag = () => `f${dice.below(60)}`;
  const test = () => (dice.below(4) === 0 ? `c${dice.below(3)} > ${dice.below(12)}` : `${dice.below(2) ? "not " : ""}${anyFlag()}`);
  const effect = () => (dice.below(3) === 0 ? add(`c${dice.below(3)}`, dice.below(2) ? 1 : -1) : flag(anyFlag(), dice.below(4) > 0));
  const nodes = range(beats).flatMap((beat) => {
    const [here, left, right, next] = [`b${beat}`, `l${beat}`, `r${beat}`, beat + 1 < beats ? `b${beat + 1}` : "gate"];
    if (beat < beats / 2) {
      return [choice(here, [option(left), option(right)]), line(dice, left, `d${beat}`), act(`d${beat}`, [effect()], `m${beat}`), line(dice, right, `m${beat}`), line(dice, `m${beat}`, next)];
    }
    const condition = dice.below(3) === 0 ? `${test()} and ${test()}` : test();
    return [branch(here, condition, left, right), line(dice, left, `m${beat}`), line(dice, right, `d${beat}`), line(dice, `d${beat}`, `m${beat}`), line(dice, `m${beat}`, next)];
  });
  const start = act("start", [...range(60).map((index) => flag(`f${index}`, false)), ...range(3).map((index) => flag(`c${index}`, 0))], "b0");
  const gate = choice("gate", [option("end", "not f7 or not f21 or f40"), option("end", hasLock ? "c0 < 6 or c1 > -3" : "")]);
  return dialogue([start, ...nodes, gate]);
}

/** One step of a quest, which needs the step before, and may need another quest to be done. */
function questStep(dice, quest, step, needs, extraNodes = [], after = "end") {
  const condition = [`q${quest} == ${step}`, ...needs].join(" and ");
  return dialogue([
    branch("start", condition, "task", "chat"),
    line(dice, "chat", after),
    line(dice, "task", "offer"),
    choice("offer", [option("accept"), option("chat")]),
    act("accept", [set(`q${quest}`, step + 1)], after),
    ...extraNodes,
  ]);
}

/** Each quest has ten steps, of which some wait for earlier quests. A trader can take what one step needs. */
function quests(dice, count) {
  const files = {};
  for (const quest of range(count)) {
    for (const step of range(10)) {
      const needs = quest > 0 && dice.below(4) === 0 ? [`q${dice.below(quest)} >= ${1 + dice.below(10)}`] : [];
      if (quest === count - 1 && step === 5) needs.push("has_seal");
      files[`q${quest}_${step}.ron`] = questStep(dice, quest, step, needs);
    }
  }
  files["q0_0.ron"] = questStep(dice, 0, 0, [], [choice("trade", [option("sell", "has_seal and q3 >= 4"), option("end")]), act("sell", [set("has_seal", false)], "end")], "trade");
  const variables = [...range(count).map((quest) => `q${quest}: 0`), "has_seal: true"];
  const goals = range(count).map((quest) => `  quest${quest}: "q${quest} == 10"\n`).join("");
  const all = range(count).map((quest) => `q${quest} == 10`).join(" and ");
  return { ...files, "cine.yaml": project(variables, `goals:\n${goals}  everything: "${all}"\n`) };
}

/** Topics move three counters, which gate the exits. One exit can never open. With `gatesTopics`, they gate topics too. */
function counterHub(dice, count, gatesTopics) {
  const names = ["trust", "fear", "debt"];
  const gate = () => (gatesTopics && dice.below(2) ? `${names[dice.below(3)]} ${dice.below(2) ? ">" : "<"} ${dice.below(7) - 3}` : "");
  const move = () => add(names[dice.below(3)], [-2, -1, 1, 2, 3][dice.below(5)]);
  const exits = ["trust >= 8 and fear < 5", "fear >= 6 and debt > 2", "debt <= -3", "trust >= 90", ...(gatesTopics ? [] : ["trust < 8 or fear >= 5"])];
  return dialogue([
    act("start", names.map((name) => flag(name, 0)), "hub"),
    choice("hub", [...range(count).map((topic) => option(`ask${topic}`, gate(), true)), ...exits.map((condition, exit) => option(`exit${exit}`, condition))]),
    ...range(count).flatMap((topic) => [line(dice, `ask${topic}`, `move${topic}`), act(`move${topic}`, [move(), move()], "hub")]),
    ...exits.map((_, exit) => line(dice, `exit${exit}`, "end")),
  ]);
}

/** Files of 15 lines. One in twenty is a step of a quest, one in five sets a variable, and each reads one or two. */
function wholeGame(dice, count) {
  const questCount = Math.ceil(count / 200);
  const factCount = count / 5 - questCount;
  const fact = () => `fact${dice.below(factCount)}`;
  const lines = (name, length, next) => range(length).map((at) => line(dice, `${name}${at}`, at + 1 < length ? `${name}${at + 1}` : next, 9 + dice.below(10)));
  const files = {};
  for (const index of range(count)) {
    const effects = index % 5 === 1 && index / 5 < factCount ? [set(`fact${Math.floor(index / 5)}`, true)] : [];
    const talk = [
      branch("talk", fact(), "warm0", "cold0"), ...lines("warm", 3, "ask"), ...lines("cold", 3, "ask"),
      choice("ask", [option("more0"), option("aside0", fact())]), ...lines("aside", 3, "more0"),
      ...lines("more", index % 20 === 0 ? 4 : 6, effects.length > 0 ? "note" : "end"),
      ...(effects.length > 0 ? [act("note", effects, "end")] : []),
    ];
    const [quest, step] = [Math.floor(index / 200), (index % 200) / 20];
    const needs = quest > 0 && dice.below(4) === 0 ? [`q${dice.below(quest)} >= ${1 + dice.below(10)}`] : [fact()];
    files[`${Math.floor(index / 100)}/${index}.ron`] = index % 20 === 0 ? questStep(dice, quest, step, needs, talk, "talk") : dialogue(talk, "talk");
  }
  const variables = [...range(questCount).map((quest) => `q${quest}: 0`), ...range(factCount).map((index) => `fact${index}: false`)];
  const goals = range(questCount).map((quest) => `  quest${quest}: "q${quest} == ${Math.min(10, count / 20)}"\n`).join("");
  return { ...files, "cine.yaml": project(variables, `goals:\n${goals}`) };
}

module.exports = { counterHub, hub, longStory, quests, range, shop, wholeGame };
