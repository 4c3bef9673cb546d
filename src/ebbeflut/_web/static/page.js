// Connects the page's controls, and starts it.

import { find } from "../../_assets/board.js";
import { showGames, showReview } from "./dialogs.js";
import {
  attempt,
  change,
  goOn,
  hint,
  refresh,
  refreshIfChanged,
  showGame,
  skip,
  view,
} from "./game.js";
import {
  addToNotice,
  button,
  part,
  playerName,
  showLessons,
  showNotice,
  showTask,
} from "./panel.js";
import { gamesIn, get, Problem, post, recordText } from "./server.js";
import { ignoreDoubleTaps } from "./taps.js";
import { language, say, switchLanguage, translatePage } from "./words.js";

// This much of a file is enough to tell whether it holds several games.
const PEEK_BYTES = 50_000;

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
 * Switch to another game.
 * @param {"new" | "open" | "resume" | "retry"} name
 * @param {Record<string, string>} query
 * @param {File} [upload]
 */
async function switchGame(name, query, upload) {
  find(document, "#dialog", HTMLDialogElement).close();
  const next = await post(name, query, upload);
  showBoard();
  await showGame(next);
}

/**
 * Open a file's game, or let the user pick one if it has several.
 * @param {File} upload
 */
async function openFile(upload) {
  if (upload.size > setup.maxBytes) {
    const hasGames = await gamesIn(upload.slice(0, PEEK_BYTES));
    throw new Problem(hasGames ? "manyGames" : "tooLarge");
  }
  const games = await gamesIn(upload);
  if (!games) return switchGame("open", {}, upload);
  showGames(upload.name, games, ({ number }) =>
    attempt(() => switchGame("open", { game: `${number}` }, upload)),
  );
}

/** Scroll back to the board, since on a phone the menu lies well below it. */
function showBoard() {
  scrollTo(0, 0);
  part("board").focus({ preventScroll: true });
}

async function download() {
  const { revision, names, isOver, score, moment, file } = view;
  const text = await recordText(revision);
  const today = new Date().toLocaleDateString("sv"); // Swedish dates are ISO dates.
  const players = Object.values(names).map((name) => name.slice(0, 30));
  const state = isOver ? score.join("-") : `move-${moment}`;
  const name = `ebbeflut-${today}-${players.join("-vs-")}-${state}`;
  Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(new Blob([text], { type: "text/plain" })),
    download: `${name.replace(/[^\p{L}\p{N}]+/gu, "-")}.txt`,
  }).click();
  showNotice(isOver ? null : "partial");
  if (!isOver && file) addToNotice("complete", { file });
}

async function showSavedGames() {
  const games = await get("games");
  showGames(
    say("page.saved"),
    games.toSorted((a, b) => (b.time ?? 0) - (a.time ?? 0)),
    ({ file }) => attempt(() => switchGame("resume", { file: `${file}` })),
    view.file,
  );
}

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  hint,
  skip,
  download,
  undo: () => change("undo"),
  redo: () => change("redo"),
  "resign-ebbe": () => change("resign", { side: "ebbe" }).then(showBoard),
  "resign-flut": () => change("resign", { side: "flut" }).then(showBoard),
  "go-on": goOn,
  review: () => showReview(view.revision),
  new: () => {
    part("kept").hidden = !view?.file;
    newGame.showModal();
  },
  open: () => file.click(),
  saved: showSavedGames,
  dismiss: () => {
    showNotice(null);
    part("board").focus({ preventScroll: true });
  },
  language: () => {
    switchLanguage();
    translate();
    // Translate the task now, since the refresh fails if the server is down.
    if (view) showTask(view);
    return refresh();
  },
};

for (const [id, action] of Object.entries(ACTIONS)) {
  button(id).addEventListener("click", () => attempt(action));
}
form.addEventListener("submit", ({ submitter }) => {
  if (submitter?.getAttribute("value") !== "start") return;
  localStorage.setItem("opponent", opponent.value);
  const choices = [...new FormData(form)].map(([name, value]) => [name, `${value}`]);
  attempt(() => switchGame("new", Object.fromEntries(choices)));
});
file.addEventListener("change", () => {
  const [upload] = file.files ?? [];
  file.value = ""; // Clear the input, so that the same file can be chosen again.
  if (upload) attempt(() => openFile(upload));
});
addEventListener("ebbeflut-retry", (event) => {
  const moment = `${/** @type {CustomEvent} */ (event).detail.moment}`;
  attempt(() => switchGame("retry", { revision: view.revision, moment }));
});
part("notice").addEventListener("click", () => showNotice(null));
pace.value = localStorage.getItem("pace") ?? pace.value;
pace.addEventListener("change", () => localStorage.setItem("pace", pace.value));
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  showNotice(null);
  skip();
});
addEventListener("focus", () => attempt(refreshIfChanged));
ignoreDoubleTaps();
translate();
attempt(refresh);
