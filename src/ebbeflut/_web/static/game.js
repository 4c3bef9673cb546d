// The game loop: send a choice, show the moves that follow, and offer the next choice.

import { Board, find } from "../../_assets/board.js";
import { addToLog, addToNotice, part, showLog, showNotice, showTask } from "./panel.js";
import { isSameChoice, Picker } from "./picker.js";
import { get, Problem, post } from "./server.js";
import { say } from "./words.js";

/** @import { View } from "./server.js" */

const SLIDE_MILLISECONDS = 240;
const RECONNECT_MILLISECONDS = 2000;

const board = new Board(part("board"));
const picker = new Picker(part("board"), part("moves"), (move) =>
  attempt(() => play(move)),
);
const pace = find(document, "#pace", HTMLSelectElement);

/** @type {View} The latest view. Any replay or request for an older one is dropped. */
export let view;
/** @type {{moves: string[], from: number} | null} The hint, while it is followed. */
let advice = null;
let isChoosing = false;
/** @type {Promise<unknown> | null} Settles when the server answers the last change. */
let sending = null;
let isSkipping = false;
let endPause = () => {};
let reconnectTimer = 0;

/**
 * Run a task, and tell the user if it fails.
 * @param {() => unknown} task
 */
export async function attempt(task) {
  try {
    await task();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    showNotice(error.kind, { detail: error.message });
    if (error.kind === "stale") await attempt(refresh);
    if (error.kind === "offline") {
      clearTimeout(reconnectTimer);
      reconnectTimer = setTimeout(attempt, RECONNECT_MILLISECONDS, reconnect);
    }
  }
}

const reconnect = async () => showGame(await get("game"));

/** Show the game as the server has it. */
export async function refresh() {
  advice = null;
  const next = await get("game");
  if (next.isFromChangedFile) showNotice("changed", next);
  await present(next);
}

/** Catch up with what another tab or the terminal has played. */
export async function refreshIfChanged() {
  const seen = view;
  const next = await get("game");
  if (isChoosing && !sending && view === seen && next.revision !== seen.revision)
    await showGame(next);
}

/**
 * Show a game without replaying the moves that led to it.
 * @param {View} next
 */
export function showGame(next) {
  advice = null;
  const detail = next.warnings?.join("\n");
  showNotice(detail ? "warnings" : null, { detail });
  if (next.isFromChangedFile) showNotice("changed", next);
  return present(next);
}

/**
 * Send a change to the current game. While another change is under way, a move is
 * ignored, since it was meant for the old position. Anything else waits its turn.
 * @param {"move" | "undo" | "redo" | "resign"} name
 * @param {Record<string, string>} [query]
 */
export async function change(name, query) {
  while (sending) {
    if (name === "move") return;
    await sending;
  }
  if (name === "resign" && view.isOver) return;
  const seen = view;
  const response = post(name, { ...query, revision: seen.revision });
  const shown = response.then((next) => {
    showNotice(null);
    if (name !== "move") advice = null;
    return continueWith(next, seen, name === "move");
  });
  const finish = () => {
    sending = null;
  };
  sending = response.then(finish, finish);
  await shown;
}

/** Let the computer move in a game that is paused. */
export async function goOn() {
  if (!isChoosing || sending) return;
  isChoosing = false;
  showNotice(null);
  showTask(view, "wait");
  const seen = view;
  try {
    await awaitReply(seen, "go_on");
  } finally {
    // If the view is unchanged, the request has failed, so offer to go on again.
    if (view === seen) await present(seen);
  }
}

export function skip() {
  isSkipping = true;
  endPause();
}

export async function hint() {
  const seen = view;
  if (!isChoosing || sending) return;
  const moves = await get("hint", { revision: seen.revision });
  if (view !== seen) return;
  advice = { moves, from: seen.moment };
  await showHint();
}

const advisedMove = () => advice?.moves[view.moment - advice.from];

async function showHint() {
  const choice = view.choices.find(({ move }) => move === advisedMove());
  if (choice) {
    part("advice").textContent = say("page.hinted", { words: choice.words });
    picker.recommend(choice.move);
  } else if (view.task === "place" && advice?.moves.at(-1)?.startsWith("draw")) {
    // The last hint ended at the draw. Now that the card is known, ask for the rest.
    await hint();
  } else advice = null;
}

/** @param {string} move */
async function play(move) {
  if (!isChoosing || sending) return;
  if (!isSameChoice(move, advisedMove())) advice = null;
  await change("move", { move });
}

/**
 * @param {View} next The response to a change.
 * @param {View} seen The game before that change.
 */
function continueWith(next, seen, replaysMoves = true) {
  tellOfNewFile(next, seen);
  return present(next, replaysMoves ? seen.moment : next.moment);
}

/**
 * Tell the user if a change has dealt the rest of a table game, or has moved the game
 * to a new file.
 * @param {View} next
 * @param {View} seen
 */
function tellOfNewFile(next, seen) {
  const files = { old: seen.file, new: next.file };
  const hasLeftFile = seen.file !== null && next.file !== seen.file;
  if (!seen.hasDeal && next.hasDeal) {
    addToNotice("shuffled", files);
    if (hasLeftFile) addToNotice("kept", files);
  } else if (hasLeftFile) addToNotice(seen.canRedo ? "branched" : "moved", files);
}

/**
 * Replay the moves that led to a view, then offer its choices or ask for the reply.
 * @param {View} next
 * @param {number} shown How many of its moves the player has seen.
 */
async function present(next, shown = next.moment) {
  view = next;
  isChoosing = isSkipping = false;
  picker.offer([]);
  await replay(next, shown);
  if (view !== next) return;
  board.show(next.picture, SLIDE_MILLISECONDS);
  showTask(next);
  showLog(next.log);
  picker.offer(next.choices);
  isChoosing = !next.needsReply;
  await (isChoosing ? showHint() : awaitReply(next, "reply"));
}

/**
 * @param {View} seen
 * @param {"reply" | "go_on"} request
 */
async function awaitReply(seen, request) {
  const next = await post(request, { revision: seen.revision }).catch((error) => {
    // "stale" is no failure here: Undo or another tab has changed the game first.
    if (error.kind !== "stale") throw error;
  });
  if (view === seen) await (next ? continueWith(next, seen) : refresh());
}

/**
 * @param {View} next
 * @param {number} shown
 */
async function replay(next, shown) {
  const isWanted = () => view === next && !isSkipping && pace.value !== "0";
  for (let moment = shown + 1; moment <= next.moment && isWanted(); moment++) {
    const query = { revision: next.revision, moment: `${moment}` };
    // If this request fails, end the replay. The caller still shows the final position.
    const step = await get("step", query).catch(() => null);
    if (!step || !isWanted()) return;
    const isComputers = step.entry.side === next.computer;
    if (isComputers) showTask(next, "watch");
    const time = isComputers ? Number(pace.value) : SLIDE_MILLISECONDS;
    board.show(step.picture, Math.min(time, 2 * SLIDE_MILLISECONDS));
    addToLog(step.entry);
    await new Promise((resolve) => {
      endPause = () => resolve(null);
      setTimeout(resolve, time);
    });
  }
}
