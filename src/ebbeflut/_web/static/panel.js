// The text beside the board: what to do, who plays, the last moves, and the lessons.

import { Board, find, textElement } from "../../_assets/board.js";
import { hasPhrase, say } from "./words.js";

/** @import { Entry, Summary, View } from "./server.js" */

const COMPUTERS_TASKS = ["wait", "watch", "paused"];

/** @param {string} id */
export const part = (id) => find(document, `#${id}`, HTMLElement);
/** @param {string} id */
export const button = (id) => find(document, `#${id}`, HTMLButtonElement);

/**
 * Say who is to do what. Buttons are only ever disabled, so that none changes place.
 * @param {View} view
 * @param {string} task "wait" while the computer thinks, and "watch" while it moves.
 */
export function showTask(view, task = view.task) {
  const [heading, advice] = prompt(view, task);
  part("task").textContent = heading;
  part("advice").textContent = advice;
  part("coach").dataset.task = task;
  showPlayers(view);
  button("hint").disabled = COMPUTERS_TASKS.includes(task) || task === "over";
  button("undo").disabled = !view.canUndo;
  button("redo").disabled = !view.canRedo;
  button("skip").disabled = task !== "watch";
  button("download").disabled = view.moment === 0;
  for (const side of Object.keys(view.names)) {
    Object.assign(button(`resign-${side.toLowerCase()}`), {
      hidden: side === view.computer,
      disabled: view.isOver,
      textContent: say("page.resign", { side }),
      title: say("page.resignHelp"),
    });
  }
}

/**
 * Return the heading and the advice for a task.
 * @param {View} view
 * @param {string} task
 */
function prompt(view, task) {
  if (task === "over") {
    const advice = view.forfeit === "resigned" ? "resigned" : "over";
    return [result(view), say(`advice.${advice}`)];
  }
  const isComputers = COMPUTERS_TASKS.includes(task);
  if (view.correction && !isComputers) {
    const { phrase, card } = view.correction;
    const heading = say(`correction.${phrase}`, { side: view.mover, card });
    return [heading, say(task === "push" ? "correction.push" : `advice.${task}`)];
  }
  const side = isComputers ? view.computer : view.mover;
  const facts = { side, card: view.drawnCard };
  const advice = task === "paused" && !view.hasDeal ? "paused_without_deal" : task;
  return [say(`task.${task}`, facts), say(`advice.${advice}`, facts)];
}

/** @param {Summary} game */
export function result({ winner, forfeit, score }) {
  const [fewer, more] = score.toSorted((a, b) => a - b);
  const loser = winner === "Ebbe" ? "Flut" : "Ebbe";
  if (forfeit) return say(`status.${forfeit}`, { side: loser, winner });
  return say(winner ? "status.win" : "status.tie", { side: winner, more, fewer });
}

/** @param {string} tag A person's name, "human", or the name of a computer player. */
export function playerName(tag) {
  if (!hasPhrase("level", tag)) return tag === "human" ? say("page.person") : tag;
  return say("page.computer", { level: say(`level.${tag}`) });
}

/** @param {View} view */
function showPlayers({ names, computer }) {
  const chips = Object.entries(names).map(([side, tag]) => {
    const name = computer && tag === "human" ? say("page.you") : playerName(tag);
    const chip = textElement("p", "", side.toLowerCase());
    chip.append(textElement("b", side), " ", textElement("bdi", name));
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

/**
 * @param {string | null} kind A phrase under `notice`, or null to hide the notice.
 * @param {Record<string, unknown>} [facts]
 */
export function showNotice(kind, facts) {
  part("notice").textContent = kind && say(`notice.${kind}`, facts);
}

/**
 * Add a sentence to the notice, or begin one.
 * @param {string} kind
 * @param {Record<string, unknown>} [facts]
 */
export function addToNotice(kind, facts) {
  const notice = part("notice");
  notice.textContent = `${notice.textContent} ${say(`notice.${kind}`, facts)}`.trim();
}

/** @param {Record<string, string>} pictures By the name of their lesson. */
export function showLessons(pictures) {
  const lessons = Object.entries(pictures).map(([name, picture]) => {
    const lesson = document.createElement("li");
    const figure = textElement("div", "", "ef-board");
    new Board(figure).show(picture);
    lesson.append(
      figure,
      textElement("h3", say(`lesson.${name}Title`)),
      textElement("p", say(`lesson.${name}`)),
    );
    return lesson;
  });
  part("lessons").replaceChildren(...lessons);
}
