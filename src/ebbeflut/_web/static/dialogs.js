// The dialogs that list games and show a review.

import "../../_assets/viewer.js";
import { find, textElement } from "../../_assets/board.js";
import { part, playerName, result } from "./panel.js";
import { get } from "./server.js";
import { language, say } from "./words.js";

/** @import { Listed } from "./server.js" */

const POLL_MILLISECONDS = 400;

const dialog = find(document, "#dialog", HTMLDialogElement);
const content = part("dialog-content");
dialog.addEventListener("close", () => dialog.open || content.replaceChildren());

/**
 * @param {string} title
 * @param {Element[]} elements
 */
function open(title, ...elements) {
  part("dialog-title").textContent = title;
  content.replaceChildren(...elements);
  dialog.showModal();
}

/**
 * List games, and call `pick` with the one that the user chooses.
 * @param {string} title
 * @param {Listed[]} games
 * @param {(game: Listed) => void} pick
 * @param {string | null} [currentFile]
 */
export function showGames(title, games, pick, currentFile = null) {
  const rows = games.map((game) => {
    const row = textElement("button", "", "game");
    const date = game.time
      ? new Date(game.time * 1000).toLocaleString(language, {
          dateStyle: "medium",
          timeStyle: "short",
        })
      : game.date;
    const turn = game.turn && say("page.turn", game);
    const facts = [turn, game.file ?? say("page.game", game), date].filter(Boolean);
    if (game.file === currentFile) {
      row.ariaCurrent = "true";
      row.append(textElement("em", say("page.current")));
    }
    row.append(...describe(game), textElement("small", facts.join(" · ")));
    row.addEventListener("click", () => pick(game));
    return row;
  });
  open(title, ...(rows.length ? rows : [textElement("p", say("page.noGames"))]));
}

/** @param {Listed} game */
function describe(game) {
  if (!game.names) return [textElement("b", say("page.unreadable"))];
  const [ebbe, flut] = game.score;
  const players = Object.values(game.names).map(playerName).join(" – ");
  const state = game.isOver
    ? result(game)
    : say("page.unfinished", { ...game, ebbe, flut });
  return [textElement("b", players), textElement("span", state)];
}

/** @param {string} revision */
export async function showReview(revision) {
  const progress = document.createElement("progress");
  progress.ariaLabel = say("page.reviewing");
  open(say("page.review"), textElement("p", progress.ariaLabel), progress);
  while (progress.isConnected) {
    const { done, total, html } = await get("review", { revision });
    if (html && progress.isConnected) return showViewer(html);
    progress.value = total && done / total;
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  }
}

/** @param {string} html */
function showViewer(html) {
  // Insert only the viewer's element. This page has loaded the viewer's style and
  // script already, and its security policy forbids inline ones.
  const start = html.indexOf("<ebbeflut-viewer");
  content.innerHTML = html.slice(start, html.lastIndexOf("</ebbeflut-viewer>"));
  const viewer = find(content, "ebbeflut-viewer", HTMLElement);
  viewer.dataset.retry = "";
  viewer.focus({ preventScroll: true });
}
