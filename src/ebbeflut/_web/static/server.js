// The requests that app.py handles, and the types of their responses.

import { language } from "./words.js";

/**
 * @typedef {object} Choice A legal move: its effect's JSON, and its sentence.
 * @property {string} move
 * @property {string} side
 * @property {string | null} card
 * @property {string | null} origin
 * @property {string | null} destination
 * @property {boolean} lost
 * @property {string} words
 */

/**
 * @typedef {object} Summary
 * @property {number} moment The number of moves made.
 * @property {string} mover
 * @property {Record<string, string>} names The players, by side.
 * @property {number[]} score Ebbe's and Flut's.
 * @property {boolean} isOver
 * @property {string | null} winner
 * @property {string | null} forfeit The reason, if the loser forfeited.
 */

/**
 * @typedef {object} Position
 * @property {string} revision
 * @property {string | null} file
 * @property {string} picture
 * @property {Entry[]} log
 * @property {string} task
 * @property {{phrase: string, card: string | null} | null} correction After a challenge.
 * @property {string | null} computer The side that the computer plays.
 * @property {string | null} drawnCard
 * @property {Choice[]} choices
 * @property {boolean} needsReply Whether the page is to ask for the next moves now.
 * @property {boolean} hasDeal False for a table game until somebody plays on.
 * @property {boolean} isFromChangedFile Whether another program just changed the file.
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {string[]} [warnings] About a file that has just been opened.
 */

/**
 * @typedef {object} Source Where a listed game is: in a saved file, or in an upload.
 * @property {string} [file]
 * @property {number} [time] When that file was last written, in seconds.
 * @property {number} [number] Its place in the upload.
 */

/** @typedef {Summary & Source & {turn: number, date: string | null}} Listed */
/** @typedef {Summary & Position} View The current game. */
/** @typedef {{turn: number, side: string, words: string}} Entry */

/**
 * @typedef {object} Responses
 * @property {{levels: string[], firstOpponent: string, maxBytes: number, lessons: Record<string, Record<string, string>>}} setup
 * @property {View} game
 * @property {Listed[]} games
 * @property {{picture: string, entry: Entry}} step
 * @property {string[]} hint
 * @property {{done: number, total: number, html: string | null}} review
 */

const PING_MILLISECONDS = 1500;
const PING_TIMEOUT_MILLISECONDS = 3000;

/** An error that the user is told about; `kind` names a phrase under `notice`. */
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
async function send(name, query, options) {
  // The computer may think for a long time, so a request has no deadline of its own.
  // It is given up when the server also fails to answer a ping.
  const abort = new AbortController();
  const pings = setInterval(() => {
    const signal = AbortSignal.timeout(PING_TIMEOUT_MILLISECONDS);
    fetch(".", { method: "HEAD", signal }).catch(() => abort.abort());
  }, PING_MILLISECONDS);
  const address = `api/${name}?${new URLSearchParams({ ...query, language })}`;
  const response = await fetch(address, { ...options, signal: abort.signal })
    .catch(failAsOffline)
    .finally(() => clearInterval(pings));
  if (response.ok) return response.text().catch(failAsOffline);
  if (response.status === 403) throw new Problem("address");
  const body = await response.json().catch(() => null);
  throw new Problem(body?.problem ?? "refused", body?.detail ?? response.statusText);
}

const failAsOffline = () => Promise.reject(new Problem("offline"));

/**
 * @template {keyof Responses} Name
 * @param {Name} name
 * @param {Record<string, string>} [query]
 * @returns {Promise<Responses[Name]>}
 */
export async function get(name, query = {}) {
  return JSON.parse(await send(name, query));
}

/**
 * Change the game.
 * @param {string} name
 * @param {Record<string, string>} query
 * @param {Blob} [body]
 * @returns {Promise<View>}
 */
export async function post(name, query, body) {
  return JSON.parse(await send(name, query, { method: "POST", body }));
}

/**
 * Return the record text of the game that this tab shows.
 * @param {string} revision
 */
export function recordText(revision) {
  return send("record", { revision });
}

/**
 * Return the games in a file, or null unless it is a file of several games.
 * @param {Blob} body
 */
export async function gamesIn(body) {
  /** @type {Listed[]} */
  const games = JSON.parse(await send("peek", {}, { method: "POST", body }));
  return games.length > 1 && games.some((game) => game.names) ? games : null;
}
