// Choosing a move: by its mark on the board, by its button, or with the keys.

import { partAt, partUnder, textElement } from "../../_assets/board.js";
import { say } from "./words.js";

/** @import { Choice } from "./server.js" */

/** @type {Record<string, number>} */
const FOCUS_STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const ARROW_MARGIN_PIXELS = 6;

/**
 * Tell whether two moves are equal, or both draws: all piles give the same chances.
 * @param {string} move
 */
export function isSameChoice(move, other = "") {
  return move === other || (move.startsWith("draw") && other.startsWith("draw"));
}

/**
 * Return how many pixels lie between a point and an element's bounding box.
 * @param {{x: number, y: number}} point
 * @param {Element} element
 */
function distance({ x, y }, element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

export class Picker {
  /** @type {Choice[]} */
  #choices = [];
  /** @type {Map<Choice, HTMLElement>} */
  #buttons = new Map();
  #usesKeys = false;
  /** Whether a key made the last move, and the focus has not left the moves since. */
  #playsByKey = false;
  /** @type {{move: string | undefined, isLooking: boolean} | null} */
  #touch = null;
  #board;
  #bar;
  #play;

  /**
   * @param {HTMLElement} board
   * @param {HTMLElement} bar The place for the moves' buttons.
   * @param {(move: string) => void} play
   */
  constructor(board, bar, play) {
    this.#board = board;
    this.#bar = bar;
    this.#play = play;
    board.addEventListener("pointerdown", (event) => {
      this.#touch = event.pointerType === "mouse" ? null : this.#touchAt(event);
    });
    board.addEventListener("click", (event) => this.#onClick(event));
    board.addEventListener("keydown", (event) => this.#onKey(event));
    for (const type of ["keydown", "pointerdown"]) {
      addEventListener(type, () => {
        this.#usesKeys = type === "keydown";
        this.#playsByKey &&= this.#usesKeys;
      });
    }
    addEventListener("focusin", ({ target }) => {
      this.#playsByKey &&= target instanceof Node && board.contains(target);
    });
  }

  /** @param {Choice[]} choices */
  offer(choices) {
    this.#choices = choices;
    for (const choice of choices) {
      const mark = this.#markOf(choice.move);
      if (!mark) continue;
      Object.assign(mark, { role: "button", tabIndex: 0, ariaLabel: choice.words });
      mark.classList.add(choice.origin ? "arrow" : "frame");
      this.#framedBy(choice)?.classList.add("playable");
    }
    const distinct = choices.filter(
      ({ move }, index) => !isSameChoice(move, choices[index - 1]?.move),
    );
    this.#buttons = new Map(distinct.map((each) => [each, this.#newButton(each)]));
    this.#bar.replaceChildren(...this.#buttons.values());
    // If the focused button is now gone or disabled, move the focus. It goes to a move
    // only if the last move was made by key. Otherwise a user who pressed Enter on Undo
    // once too often would make that move.
    if (document.activeElement?.matches("body, #board, :disabled")) {
      const target = (this.#playsByKey && this.#marks()[0]) || this.#board;
      target.focus({ preventScroll: true });
    }
  }

  /** @param {string} move */
  recommend(move) {
    const mark = this.#markOf(move);
    mark?.classList.add("hinted");
    if (this.#usesKeys) ((this.#playsByKey && mark) || this.#board).focus();
    this.#markButtons("hinted", (choice) => isSameChoice(choice.move, move));
  }

  /** @param {Choice} choice */
  #newButton({ move, card, destination, lost, words }) {
    const label = say(`button.${move.split(":")[0]}`, { card, destination });
    const button = textElement("button", label, lost ? "move losing" : "move");
    // Leave the button out of the tab order if the move has a mark on the board.
    Object.assign(button, { title: words, tabIndex: this.#markOf(move) ? -1 : 0 });
    button.addEventListener("click", () => {
      this.#playsByKey = this.#usesKeys;
      this.#play(move);
    });
    return button;
  }

  /**
   * @param {string} className
   * @param {(choice: Choice) => boolean} isMarked
   */
  #markButtons(className, isMarked) {
    for (const [choice, button] of this.#buttons) {
      if (button.classList.toggle(className, isMarked(choice)))
        this.#bar.scrollLeft = button.offsetLeft - this.#bar.clientWidth / 2;
    }
  }

  /**
   * Decide whether a tap makes a move or only shows a stack, since a finger cannot hover.
   * A tap on a card never moves. Elsewhere on a stack's square, it moves only on an arrow.
   * @param {PointerEvent} event
   */
  #touchAt(event) {
    // The arrows' touch areas are enlarged and overlap, so take the nearest arrow.
    const [arrow] = document
      .elementsFromPoint(event.x, event.y)
      .flatMap((hit) => hit.closest(".arrow")?.querySelector("path") ?? [])
      .sort((a, b) => distance(event, a) - distance(event, b));
    const isOnArrow = arrow && distance(event, arrow) <= ARROW_MARGIN_PIXELS;
    const looksAt = `[data-square] [data-card], .ef-stack${isOnArrow ? "" : ", [data-stack]"}`;
    return {
      move: arrow?.parentElement?.dataset.move,
      isLooking: partUnder(event, looksAt) !== null,
    };
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const arrow = this.#touch?.move ?? partAt(event, "move")?.dataset.move;
    const part = partAt(event, "square") ?? partAt(event, "pile");
    const choice = this.#choices.find(
      (each) => each.move === arrow || (part && this.#framedBy(each) === part),
    );
    if (choice && !this.#touch?.isLooking) this.#play(choice.move);
    const square = partUnder(event, "[data-square]")?.dataset.square;
    this.#markButtons(
      "selected",
      (each) => (each.origin ?? each.destination) === square,
    );
    this.#touch = null;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const move = partAt(event, "move")?.dataset.move;
    if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      if (!move || event.repeat) return;
      this.#playsByKey = true;
      this.#play(move);
    } else if (event.key in FOCUS_STEPS) {
      event.preventDefault();
      const marks = this.#marks();
      const now = marks.findIndex((mark) => mark.dataset.move === move);
      const start = marks.find((mark) => mark.matches(".hinted")) ?? marks[0];
      const next = marks.at((now + FOCUS_STEPS[event.key]) % marks.length);
      (now < 0 ? start : next)?.focus();
    }
  }

  /**
   * Return the start square of a placing, or the pile of a draw.
   * @param {Choice} choice
   */
  #framedBy({ move, side }) {
    const [kind, where] = move.split(":");
    if (kind === "place") return this.#board.querySelector(`[data-square="${where}"]`);
    return this.#board.querySelector(`[data-side="${side}"][data-pile="${where}"]`);
  }

  /** @param {string} move */
  #markOf(move) {
    const mark = this.#board.querySelector(`[data-move="${move}"]`);
    return mark instanceof SVGElement ? mark : null;
  }

  #marks() {
    return this.#choices.flatMap(({ move }) => this.#markOf(move) ?? []);
  }
}
