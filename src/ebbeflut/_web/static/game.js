// The course of a game: send a choice, show what came of it, offer the next.

import { Board, find, textElement } from "../../_assets/board.js";
import {
  addToLog,
  part,
  showLog,
  showPlayers,
  showProblem,
  showTask,
} from "./panel.js";
import { Picker } from "./picker.js";
import { ask, change, Problem } from "./server.js";
import { say } from "./words.js";

/** @import { View } from "./server.js" */

const SLIDE_MILLISECONDS = 240;
const RETRY_MILLISECONDS = 2000;

const board = new Board(part("board"));
const picker = new Picker(part("board"), play);
const pace = find(document, "#pace", HTMLSelectElement);

/** @type {View} The newest that the server has sent. Work for an older one stops. */
let view;
/** @type {string[]} The rest of a hint, for as long as the player follows it. */
let advised = [];
let isChoosing = false;
let isSkipping = false;
let isUndoing = false;
let endPause = () => {};
let retry = 0;

export const revision = () => view.revision;

/**
 * Run a task, and tell the user if it fails.
 * @param {() => Promise<unknown>} task
 */
export async function attempt(task) {
  try {
    await task();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    showProblem(error);
    if (error.kind === "offline") {
      clearTimeout(retry);
      retry = setTimeout(reconnect, RETRY_MILLISECONDS);
    }
    if (error.kind === "stale") await attempt(refresh);
  }
}

function reconnect() {
  attempt(async () => {
    const next = await ask("game");
    showProblem(null);
    await present(next);
  });
}

/** Show the game as the server has it. */
export async function refresh() {
  await present(await ask("game"));
}

/** Catch up with what another tab has played. */
export async function refreshIfChanged() {
  const seen = view;
  const next = await ask("game");
  if (isChoosing && view === seen && next.revision !== seen.revision)
    await present(next);
}

/**
 * Show a game that has been begun, opened or taken back.
 * @param {View} next
 */
export function replaceGame(next) {
  showProblem(
    next.doubts?.length ? new Problem("doubts", next.doubts.join("\n")) : null,
  );
  return present(next);
}

export async function undo() {
  if (isUndoing) return;
  isUndoing = true;
  const next = await change("undo", { revision: view.revision }).finally(() => {
    isUndoing = false;
  });
  await replaceGame(next);
}

export function skip() {
  isSkipping = true;
  endPause();
}

export async function hint() {
  const seen = view;
  if (!isChoosing) return;
  const moves = await ask("hint", { revision: seen.revision });
  if (view !== seen || !isChoosing) return;
  advised = moves;
  showHint();
}

function showHint() {
  const choice = view.choices.find(({ move }) => move === advised[0]);
  if (!choice) return;
  part("advice").textContent = say("page.hinted", { words: choice.words });
  picker.recommend(choice.move);
}

/** @param {string} move */
function play(move) {
  if (!isChoosing) return;
  isChoosing = false;
  const seen = view;
  attempt(async () => {
    const next = await change("move", { revision: seen.revision, move }).catch(
      (error) => {
        isChoosing = true;
        throw error;
      },
    );
    showProblem(null);
    await present(next, seen.moment, move === advised[0] ? advised.slice(1) : []);
  });
}

/**
 * Show the moves that have led to a view, and go on from there.
 * @param {View} next
 * @param {number} shown How many of its moves the player has seen.
 * @param {string[]} advice
 */
async function present(next, shown = next.moment, advice = []) {
  view = next;
  advised = advice;
  isChoosing = isSkipping = false;
  offer([]);
  await showMoves(next, shown);
  if (view !== next) return;
  board.show(next.picture, SLIDE_MILLISECONDS);
  showPlayers(next);
  showLog(next.log);
  showTask(next);
  offer(next.choices);
  showHint();
  isChoosing = true;
  if (next.stage === "wait") await awaitReply(next);
}

/** @param {View} seen */
async function awaitReply(seen) {
  const next = await change("reply", { revision: seen.revision }).catch((error) => {
    // Undo or another tab may have been quicker, which is nobody's mistake.
    if (error.kind === "stale") return null;
    throw error;
  });
  if (view !== seen) return;
  await (next ? present(next, seen.moment) : refresh());
}

/**
 * @param {View} next
 * @param {number} shown
 */
async function showMoves(next, shown) {
  const isWanted = () => view === next && !isSkipping && pace.value !== "0";
  for (let moment = shown + 1; moment <= next.moment && isWanted(); moment++) {
    const query = { revision: next.revision, moment: `${moment}` };
    // If this fails, the view itself is at hand, so nothing is lost.
    const step = await ask("step", query).catch(() => null);
    if (!step || !isWanted()) return;
    if (step.byComputer) showTask(next, "watch");
    const time = step.byComputer ? Number(pace.value) : SLIDE_MILLISECONDS;
    board.show(step.picture, Math.min(time, 2 * SLIDE_MILLISECONDS));
    addToLog(step.entry);
    await pause(time);
  }
}

/**
 * Wait, unless the player skips.
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
function pause(milliseconds) {
  return new Promise((resolve) => {
    endPause = resolve;
    setTimeout(resolve, milliseconds);
  });
}

/** @param {View["choices"]} choices */
function offer(choices) {
  const buttons = picker.offer(choices).map(({ move }) => {
    const button = textElement("button", say(`button.${move}`), "primary");
    button.addEventListener("click", () => play(move));
    return button;
  });
  part("other-moves").replaceChildren(...buttons);
}
