// Connects the page's buttons, and starts it.

import { find } from "../../_assets/board.js";
import {
  attempt,
  hint,
  refresh,
  refreshIfChanged,
  replaceGame,
  revision,
  skip,
  undo,
} from "./game.js";
import { button, part, showLessons } from "./panel.js";
import { showReview } from "./review.js";
import { ask, change, Problem } from "./server.js";
import { say, switchLanguage, translatePage } from "./words.js";

const pace = find(document, "#pace", HTMLSelectElement);
const file = find(document, "#file", HTMLInputElement);
const newGame = find(document, "#new-game", HTMLDialogElement);
const form = find(newGame, "form", HTMLFormElement);
const opponent = find(form, "select", HTMLSelectElement);
let maxBytes = 0;

async function load() {
  translatePage();
  const setup = await ask("setup");
  maxBytes = setup.maxBytes;
  showLessons(setup.lessons);
  opponent.replaceChildren(
    ...setup.levels.map(
      (level) =>
        new Option(say("page.computer", { level: say(`level.${level}`) }), level),
    ),
    new Option(say("page.secondPerson"), "human"),
  );
  opponent.value = localStorage.getItem("opponent") ?? setup.firstLevel;
  await refresh();
}

async function beginGame() {
  const side = `${new FormData(form).get("side")}`;
  localStorage.setItem("opponent", opponent.value);
  await turnTo(await change("new", { side, opponent: opponent.value }));
}

async function openFile() {
  const [record] = file.files ?? [];
  file.value = ""; // So that the same file can be chosen again.
  if (!record) return;
  if (record.size > maxBytes) throw new Problem("tooLarge");
  await turnTo(await change("open", {}, record));
}

/** @param {import("./server.js").View} game */
function turnTo(game) {
  scrollTo(0, 0); // On a phone, these buttons are well below the board.
  return replaceGame(game);
}

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  hint,
  skip,
  undo,
  review: () => showReview(revision()),
  new: () => newGame.showModal(),
  open: () => file.click(),
  download: () =>
    Object.assign(document.createElement("a"), {
      href: "/api/record",
      download: "",
    }).click(),
  language: () => {
    switchLanguage();
    return load();
  },
};

for (const [id, action] of Object.entries(ACTIONS)) {
  button(id).addEventListener("click", () => attempt(async () => action()));
}
form.addEventListener("submit", ({ submitter }) => {
  if (submitter?.getAttribute("value") === "start") attempt(beginGame);
});
file.addEventListener("change", () => attempt(openFile));
pace.value = localStorage.getItem("pace") ?? pace.value;
pace.addEventListener("change", () => localStorage.setItem("pace", pace.value));
addEventListener("keydown", ({ key }) => key === "Escape" && skip());
addEventListener("focus", () => attempt(refreshIfChanged));
// The answer to a click can come before the second click of a double one, which would
// then be a move of its own.
for (const id of ["board", "other-moves"]) {
  part(id).addEventListener(
    "click",
    (event) => event.detail > 1 && event.stopImmediatePropagation(),
    {
      capture: true,
    },
  );
}

attempt(load);
