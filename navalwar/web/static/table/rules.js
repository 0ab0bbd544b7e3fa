// The game's rules, at hand wherever one is cited; the briefing; and the tabs that hold them.

import { button, byId, fill, make, sideName } from "../dom.js";

/** @import { SeatScene, View } from "../types.js" */

/** @type {Record<string, string>} */
const SOURCES = {
  printed: "As the author printed it.",
  recovered: "The author's, recovered from a damaged text.",
  deduced: "Deduced: the author does not state it.",
  designed: "Designed to fill a gap: it is not in the author's text.",
  house: "A house rule.",
};
const tabs = [...byId("tabs").querySelectorAll("button")];

/** @param {string} name */
export function openTab(name) {
  for (const tab of tabs) {
    const open = tab.id === `tab-${name}`;
    tab.ariaSelected = String(open);
    byId(tab.id.slice(4)).hidden = !open;
  }
}

for (const tab of tabs) tab.addEventListener("click", () => openTab(tab.id.slice(4)));

export class Rules {
  #find = byId("find-rule", HTMLInputElement);

  /** @param {SeatScene} scene */
  constructor({ rules }) {
    const own = rules.filter(([id]) => !id.startsWith("CORE-"));
    this.rules = new Map([...own, ...rules].map(([id, cited, words, source]) => [id, { cited, words, source }]));
    this.#find.oninput = () => this.#list();
    this.#list();
  }

  #list() {
    const wanted = this.#find.value.trim().toLowerCase();
    const every = [...this.rules];
    const exact = every.filter(([id]) => id.toLowerCase() === wanted);
    const found = exact.length ? exact : every.filter(([id, { words }]) => `${id} ${words}`.toLowerCase().includes(wanted));
    fill(byId("rule-list"), ...found.flatMap(([id, { words, source }]) => [make("dt", "", id), make("dd", "", `${words}. `, make("small", "", SOURCES[source]))]));
  }

  /** Return a rule's id and words. The id opens it among the rules. @param {string} id */
  cite(id) {
    const rule = this.rules.get(id);
    const open = () => {
      this.#find.value = id;
      this.#list();
      openTab("rules");
      byId("rules").scrollIntoView({ block: "nearest" });
    };
    return make("p", "rule", Object.assign(button(rule?.cited ?? id, open), { tabIndex: -1 }), " ", rule?.words);
  }
}

/** @param {SeatScene} scene @param {View} view @param {() => void} finish */
export function showBriefing(scene, view, finish) {
  const { sides } = scene.drawing;
  const standing = { open: "", met: " Met.", failed: " Failed." };
  const section = (/** @type {string} */ title, /** @type {import("../dom.js").Child[]} */ lines) =>
    (lines.length ? [make("h3", "", title), ...lines.map((line) => make("p", "", line))] : []);
  fill(
    byId("briefing"),
    make("p", "", scene.description),
    ...section("Objectives", scene.objectives.map(({ text }, index) => `★ ${text}.${standing[view.objectives[index]]}`)),
    ...section("How it is won", scene.victory),
    ...section("In command", sides.map((side, number) => make("span", "", sideName(side, number), `: ${scene.yours.includes(side) ? "you" : scene.commanders[number] === "person" ? "a person" : "the computer"}`))),
    ...section("The game", [
      `${[scene.game, scene.credit].filter(Boolean).join(": ")}`,
      `The last turn is ${scene.turnLimit}. The wind is ${view.wind.words}.`,
      ...scene.houseRules.map((name) => `House rule: ${name}`),
      ...scene.options.map(([name, value]) => `${name}: ${value}`),
      ...(scene.standIns.length ? [`It plays ${scene.standIns.join("; ")}.`] : []),
      ...scene.unhonoured,
      ...(scene.knownDice ? ["Whoever began this battle chose its seed or had its record, and so could know its dice."] : []),
    ]),
    view.question && button("Let your captain finish the battle", finish),
  );
}
