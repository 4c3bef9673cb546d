// The words beside the board: what to do, who plays, and what has happened.

import { Board, find, textElement } from "../../_assets/board.js";
import { say } from "./words.js";

/** @import { Entry, Problem, View } from "./server.js" */

/** @param {string} id */
export const part = (id) => find(document, `#${id}`, HTMLElement);
/** @param {string} id */
export const button = (id) => find(document, `#${id}`, HTMLButtonElement);

/**
 * Say what is to be done, and offer the buttons that go with it.
 * @param {View} view
 * @param {string} stage The view's own, or "watch" while the computer's moves are shown.
 */
export function showTask(view, stage = view.stage) {
  const computer = view.players.find((player) => player.isComputer);
  const isComputers = stage === "wait" || stage === "watch";
  const facts = {
    side: isComputers ? computer?.side : view.mover,
    card: view.drawnCard,
  };
  const isOver = stage === "over";
  part("task").textContent = isOver ? result(view) : say(`stage.${stage}`, facts);
  part("advice").textContent = say(`advice.${stage}`, facts);
  part("coach").dataset.stage = stage;
  button("review").hidden = !isOver;
  button("skip").hidden = stage !== "watch";
  button("hint").hidden = isOver || stage === "watch";
  button("hint").disabled = isComputers;
  button("undo").disabled = !view.canUndo;
  button("download").disabled = view.moment === 0;
}

/** @param {View} view */
function result({ winner, points: [more, fewer] }) {
  return say(winner ? "status.win" : "status.tie", { side: winner, more, fewer });
}

/** @param {View} view */
export function showPlayers({ players }) {
  const alone = players.some((player) => player.isComputer);
  const chips = players.map(({ side, name, isComputer }) => {
    const who = isComputer
      ? say("page.computer", { level: say(`level.${name}`) })
      : (name ?? say(alone ? "page.you" : "page.person"));
    const chip = textElement("p", "", side.toLowerCase());
    chip.append(textElement("b", side), " ", textElement("bdi", who));
    return chip;
  });
  part("players").replaceChildren(...chips);
}

/** @type {Entry | undefined} */
let lastEntry;

/** @param {Entry[]} entries */
export function showLog(entries) {
  lastEntry = undefined;
  part("log").replaceChildren();
  if (entries.length > 0) addToLog(...entries);
  else part("log").append(textElement("p", say("page.welcome"), "welcome"));
}

/** @param {Entry[]} entries */
export function addToLog(...entries) {
  const log = part("log");
  for (const entry of entries) {
    if (entry.turn !== lastEntry?.turn) {
      const heading = say("viewer.turn", { number: entry.turn, side: entry.side });
      log.append(textElement("h3", heading, entry.side.toLowerCase()));
    }
    log.append(textElement("p", entry.words));
    lastEntry = entry;
  }
  log.scrollTop = log.scrollHeight;
}

/** @param {Problem | null} problem */
export function showProblem(problem) {
  const text = problem && say(`problem.${problem.kind}`, { detail: problem.message });
  part("problem").textContent = text;
}

/** @param {Record<string, string>} pictures By the name of their lesson. */
export function showLessons(pictures) {
  const lessons = Object.entries(pictures).map(([name, picture]) => {
    const lesson = document.createElement("li");
    const figure = textElement("div", "", "ef-board");
    new Board(figure).show(picture);
    const words = document.createElement("div");
    words.append(
      textElement("h3", say(`lesson.${name}Title`)),
      textElement("p", say(`lesson.${name}`)),
    );
    lesson.append(figure, words);
    return lesson;
  });
  part("lessons").replaceChildren(...lessons);
}
