// The requests of app.py, and the shapes of their answers.

import { language } from "./words.js";

/**
 * @typedef {object} Choice A legal move: its effect's JSON, and its sentence.
 * @property {string} move
 * @property {string} side
 * @property {string | null} origin
 * @property {string | null} destination
 * @property {boolean} lost
 * @property {string} words
 */

/**
 * @typedef {object} View The game as it stands.
 * @property {string} revision
 * @property {number} moment The number of moves made.
 * @property {string} picture
 * @property {Entry[]} log
 * @property {string} stage
 * @property {string} mover
 * @property {string | null} drawnCard
 * @property {Choice[]} choices
 * @property {{side: string, name: string | null, isComputer: boolean}[]} players
 * @property {number[]} points The higher score first.
 * @property {string | null} winner
 * @property {boolean} canUndo
 * @property {string[]} [doubts] Warnings about a file that has just been opened.
 */

/** @typedef {{turn: number, side: string, words: string}} Entry */

/**
 * @typedef {object} Answers
 * @property {{levels: string[], firstLevel: string, maxBytes: number, lessons: Record<string, string>}} setup
 * @property {View} game
 * @property {{picture: string, entry: Entry, byComputer: boolean}} step
 * @property {string[]} hint
 * @property {{done: number, total: number, html: string | null}} review
 */

/** Something that the user is told; `kind` is the name of a phrase under `problem`. */
export class Problem extends Error {
  /** @param {string} kind */
  constructor(kind, detail = "") {
    super(detail);
    this.kind = kind;
  }
}

/**
 * @param {string} name
 * @param {Record<string, string>} query
 * @param {RequestInit} [options]
 */
async function request(name, query, options) {
  const address = `/api/${name}?${new URLSearchParams({ ...query, language })}`;
  const response = await fetch(address, options).catch(() => {
    throw new Problem("offline");
  });
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  throw new Problem(
    answer?.problem ?? "refused",
    answer?.detail ?? response.statusText,
  );
}

/**
 * Ask for something.
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {Record<string, string>} [query]
 * @returns {Promise<Answers[Name]>}
 */
export function ask(name, query = {}) {
  return request(name, query);
}

/**
 * Change the game.
 * @param {"move" | "reply" | "undo" | "new" | "open"} name
 * @param {Record<string, string>} query
 * @param {Blob} [body]
 * @returns {Promise<View>}
 */
export function change(name, query, body) {
  return request(name, query, { method: "POST", body });
}
