// Choosing one of the server's moves on the board, by pointer or by keys.

import { partAt } from "../../_assets/board.js";

/** @import { Choice } from "./server.js" */

/** @type {Record<string, number>} */
const FOCUS_STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export class Picker {
  /** @type {Choice[]} */
  #choices = [];
  /** @type {string | null} The square of the card that has been clicked. */
  #selected = null;
  #usesKeys = false;
  #board;
  #play;

  /**
   * @param {HTMLElement} board
   * @param {(move: string) => void} play
   */
  constructor(board, play) {
    this.#board = board;
    this.#play = play;
    board.addEventListener("click", (event) => this.#onClick(event));
    board.addEventListener("keydown", (event) => this.#onKey(event));
    for (const type of ["keydown", "pointerdown"]) {
      addEventListener(type, () => {
        this.#usesKeys = type === "keydown";
      });
    }
  }

  /**
   * Turn the marks of these moves into buttons.
   * @param {Choice[]} choices
   * @returns {Choice[]} Those that have no mark in the picture.
   */
  offer(choices) {
    this.#choices = choices;
    for (const choice of choices) {
      const mark = this.#markOf(choice.move);
      if (!mark) continue;
      Object.assign(mark, { role: "button", tabIndex: 0, ariaLabel: choice.words });
      mark.classList.add(choice.origin ? "arrow" : "frame");
      mark.classList.toggle("losing", choice.lost);
      this.#handleOf(choice)?.classList.add("playable");
    }
    this.#select(null);
    // The focus may have gone with the last picture, or with a button.
    if (this.#usesKeys && !document.querySelector(":focus:not([hidden], :disabled)")) {
      this.#buttons()[0]?.focus({ preventScroll: true });
    }
    return choices.filter(({ move }) => !this.#markOf(move));
  }

  /** @param {string} move */
  recommend(move) {
    const mark = this.#markOf(move);
    this.#select(null);
    mark?.classList.add("hinted");
    if (this.#usesKeys) mark?.focus();
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const move = partAt(event, "move")?.dataset.move;
    const part = partAt(event, "square") ?? partAt(event, "pile");
    const square = part?.dataset.square;
    if (this.#choices.some(({ origin }) => origin === square)) {
      this.#select(square === this.#selected ? null : (square ?? null));
      return;
    }
    const choice = this.#choices.find(
      (each) =>
        each.move === move ||
        (each.origin === null && part && this.#handleOf(each) === part) ||
        (each.origin === this.#selected && each.destination === square),
    );
    if (choice) this.#play(choice.move);
    else this.#select(null);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const mark = partAt(event, "move");
    const buttons = this.#buttons();
    if (!(mark instanceof SVGElement && mark.dataset.move)) return;
    if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      if (!event.repeat) this.#play(mark.dataset.move);
    } else if (event.key in FOCUS_STEPS) {
      event.preventDefault();
      buttons
        .at((buttons.indexOf(mark) + FOCUS_STEPS[event.key]) % buttons.length)
        ?.focus();
    }
  }

  /**
   * Lift one card, and leave only its own arrows strong.
   * @param {string | null} square
   */
  #select(square) {
    this.#selected = square;
    for (const choice of this.#choices) {
      if (!choice.origin) continue;
      const isSelected = choice.origin === square;
      this.#handleOf(choice)?.classList.toggle("selected", isSelected);
      this.#markOf(choice.move)?.classList.toggle(
        "aside",
        square !== null && !isSelected,
      );
    }
  }

  /**
   * Return what one clicks first for a move: a card's square, a start square or a pile.
   * @param {Choice} choice
   */
  #handleOf({ move, side, origin, destination }) {
    const square = origin ?? destination;
    const [, pile] = move.split(":");
    return this.#board.querySelector(
      square
        ? `[data-square="${square}"]`
        : `[data-side="${side}"][data-pile="${pile}"]`,
    );
  }

  /** @param {string} move */
  #markOf(move) {
    const mark = this.#board.querySelector(`[data-move="${move}"]`);
    return mark instanceof SVGElement ? mark : null;
  }

  #buttons() {
    return this.#choices.flatMap(({ move }) => this.#markOf(move) ?? []);
  }
}
