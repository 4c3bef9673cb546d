// Connects the page's controls, and starts it.

import { find } from "../../_assets/board.js";
import { showGames, showReview } from "./dialogs.js";
import {
  attempt,
  change,
  hint,
  refresh,
  refreshIfChanged,
  showGame,
  skip,
  view,
} from "./game.js";
import {
  button,
  part,
  playerName,
  showLessons,
  showNotice,
  showTask,
} from "./panel.js";
import { get, Problem, post } from "./server.js";
import { language, say, switchLanguage, translatePage } from "./words.js";

const DOUBLE_TAP_MILLISECONDS = 500;
const DOUBLE_TAP_PIXELS = 24;

const pace = find(document, "#pace", HTMLSelectElement);
const file = find(document, "#file", HTMLInputElement);
const newGame = find(document, "#new-game", HTMLDialogElement);
const form = find(newGame, "form", HTMLFormElement);
const opponent = find(form, "select", HTMLSelectElement);
const setup = await get("setup");

function translate() {
  translatePage();
  showLessons(setup.lessons[language]);
  opponent.replaceChildren(
    ...setup.levels.map((level) => new Option(playerName(level), level)),
    new Option(say("page.secondPerson"), "human"),
  );
  opponent.value = localStorage.getItem("opponent") ?? setup.firstOpponent;
}

/**
 * Switch to another game, or let the user pick one from an uploaded file of several.
 * @param {"new" | "open" | "resume" | "retry"} name
 * @param {Record<string, string>} query
 * @param {File} [upload]
 */
async function switchGame(name, query, upload) {
  find(document, "#dialog", HTMLDialogElement).close();
  if (upload && upload.size > setup.maxBytes) throw new Problem("tooLarge");
  const next = await post(name, query, upload);
  if (upload && next.games) {
    return showGames(upload.name, next.games, (game) =>
      attempt(() => switchGame(name, { game }, upload)),
    );
  }
  showBoard();
  await showGame(next);
}

/** On a phone, the menu's buttons are well below the board. */
function showBoard() {
  scrollTo(0, 0);
  part("board").focus({ preventScroll: true });
}

function download() {
  const today = new Date().toLocaleDateString("sv"); // Swedish dates are ISO dates.
  const players = Object.values(view.names).map((name) => name.slice(0, 30));
  const state = view.isOver ? view.score.join("-") : `move-${view.moment}`;
  const name = `ebbeflut-${today}-${players.join("-vs-")}-${state}`;
  Object.assign(document.createElement("a"), {
    href: "/api/record",
    download: `${name.replace(/[^\p{L}\p{N}]+/gu, "-")}.txt`,
  }).click();
  if (!view.isOver) showNotice("partial", `${view.file}`);
}

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  hint,
  skip,
  download,
  undo: () => change("undo"),
  redo: () => change("redo"),
  resign: () => change("resign").then(showBoard),
  review: () => showReview(view.revision),
  new: () => newGame.showModal(),
  open: () => file.click(),
  saved: async () =>
    showGames(say("page.saved"), await get("games"), (game) =>
      attempt(() => switchGame("resume", { game })),
    ),
  language: () => {
    switchLanguage();
    translate();
    if (view) showTask(view); // This needs no server, which may be away.
    return refresh();
  },
};

/**
 * Cancel the second click of a double click or tap, wherever it lands. The first may
 * already have put another control there. Only the viewer's buttons repeat freely.
 */
function ignoreDoubleTaps() {
  let last = { x: 0, y: 0, timeStamp: -Infinity };
  let isSecond = false;
  addEventListener("pointerdown", ({ x, y, timeStamp }) => {
    isSecond =
      timeStamp - last.timeStamp < DOUBLE_TAP_MILLISECONDS &&
      Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PIXELS;
    if (!isSecond) last = { x, y, timeStamp };
  });
  /** @param {PointerEvent} click */
  const cancel = (click) => {
    const { detail, pointerType, target } = click;
    if (target instanceof Element && target.closest(".ef-controls")) return;
    // A key's click has no detail. The system may count a slower double click than we do.
    if (!(isSecond && detail) && !(pointerType === "mouse" && detail === 2)) return;
    click.preventDefault();
    click.stopPropagation();
  };
  addEventListener("click", cancel, { capture: true });
}

for (const [id, action] of Object.entries(ACTIONS)) {
  button(id).addEventListener("click", () => attempt(action));
}
form.addEventListener("submit", ({ submitter }) => {
  if (submitter?.getAttribute("value") !== "start") return;
  localStorage.setItem("opponent", opponent.value);
  const side = `${new FormData(form).get("side")}`;
  attempt(() => switchGame("new", { side, opponent: opponent.value }));
});
file.addEventListener("change", () => {
  const [upload] = file.files ?? [];
  file.value = ""; // So that the same file can be chosen again.
  if (upload) attempt(() => switchGame("open", {}, upload));
});
addEventListener("ebbeflut-retry", (event) => {
  const moment = `${/** @type {CustomEvent} */ (event).detail.moment}`;
  attempt(() => switchGame("retry", { revision: view.revision, moment }));
});
part("notice").addEventListener("click", () => showNotice(null));
pace.value = localStorage.getItem("pace") ?? pace.value;
pace.addEventListener("change", () => localStorage.setItem("pace", pace.value));
addEventListener("keydown", ({ key }) => key === "Escape" && skip());
addEventListener("focus", () => attempt(refreshIfChanged));
ignoreDoubleTaps();
translate();
attempt(refresh);
