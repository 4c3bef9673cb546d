// The element <ebbeflut-viewer>, which steps through a game. A *moment* is a number of
// moves made, and whatever has `data-at` stands for that moment.

import { Board, find, partAt } from "./board.js";

const STEP_MILLISECONDS = 900;
const SLIDE_MILLISECONDS = 350;
const HEADING_ROOM = 30; // In pixels; a turn's heading sticks to the top of the list.

/** @type {Record<string, string>} */
const KEYS = {
  ArrowLeft: "back",
  ArrowRight: "next",
  ArrowUp: "backTurn",
  ArrowDown: "nextTurn",
  Home: "first",
  End: "last",
  " ": "play",
};

/**
 * Return the pieces of every picture; see `_pack` in viewer.py.
 * @param {string} packed
 */
async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const json = new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"));
  /** @type {Record<number, string>[]} */
  const changes = await new Response(json).json();
  /** @type {string[]} */
  const pieces = [];
  return changes.map((changed) => [...Object.assign(pieces, changed)]);
}

/** @param {Element} element */
function momentOf(element) {
  return Number(element.getAttribute("data-at"));
}

class Viewer {
  #moment = 0;
  #timer = 0;
  #root;
  #pictures;
  #board;
  #slider;
  #playButton;
  #speed;

  /**
   * @param {HTMLElement} root
   * @param {string[][]} pictures
   */
  constructor(root, pictures) {
    this.#root = root;
    this.#pictures = pictures;
    this.#board = new Board(find(root, ".ef-board", HTMLElement));
    this.#slider = find(root, "input", HTMLInputElement);
    this.#playButton = find(root, "[data-action=play]", HTMLButtonElement);
    this.#speed = find(root, "select", HTMLSelectElement);
    this.#slider.addEventListener("input", () => this.#go(this.#slider.valueAsNumber));
    root.addEventListener("click", (event) => this.#onClick(event));
    root.addEventListener("keydown", (event) => this.#onKey(event));
    root.classList.add("ef-ready");
    this.#show(0);
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const link = partAt(event, "at");
    if (link) this.#go(momentOf(link));
    else this.#act(partAt(event, "action")?.dataset.action);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key, target } = event;
    const isTaken =
      target === this.#speed || (key === " " && target instanceof HTMLButtonElement);
    if (!KEYS[key] || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation(); // A notebook has its own use for these keys.
    if (partAt(event, "stack")) this.#root.focus(); // That part is about to go.
    this.#act(KEYS[key]);
  }

  /** @param {string | undefined} action */
  #act(action) {
    const now = this.#moment;
    const last = this.#pictures.length - 1;
    const turns = [...this.#root.querySelectorAll(".ef-turn")].map(momentOf);
    /** @type {Record<string, () => void>} */
    const actions = {
      first: () => this.#go(0),
      backTurn: () => this.#go(turns.findLast((start) => start < now) ?? 0),
      back: () => this.#go(Math.max(now - 1, 0)),
      play: () =>
        this.#timer ? this.#stop() : this.#playFrom(now < last ? now + 1 : 0),
      next: () => this.#go(Math.min(now + 1, last)),
      nextTurn: () => this.#go(turns.find((start) => start > now) ?? last),
      last: () => this.#go(last),
    };
    actions[action ?? ""]?.();
  }

  /** @param {number} moment */
  #go(moment) {
    this.#stop();
    this.#show(moment, SLIDE_MILLISECONDS);
  }

  /** @param {number} moment */
  #playFrom(moment) {
    const speed = Number(this.#speed.value);
    this.#show(moment, SLIDE_MILLISECONDS / speed);
    if (moment === this.#pictures.length - 1 || !this.#root.isConnected) {
      this.#stop();
      return;
    }
    this.#playButton.ariaPressed = "true";
    this.#timer = setTimeout(
      () => this.#playFrom(moment + 1),
      STEP_MILLISECONDS / speed,
    );
  }

  #stop() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#playButton.ariaPressed = "false";
  }

  /** @param {number} moment */
  #show(moment, duration = 0) {
    const isOneStep = Math.abs(moment - this.#moment) === 1;
    this.#moment = moment;
    this.#board.show(this.#pictures[moment].join(""), isOneStep ? duration : 0);
    this.#slider.valueAsNumber = moment;
    find(this.#root, "output", HTMLElement).textContent =
      `${moment} / ${this.#slider.max}`;
    this.#markCurrent(".ef-chart [data-at]");
    const line = this.#markCurrent(".ef-moves li");
    find(this.#root, "[role=status]", HTMLElement).textContent =
      line?.textContent ?? "";
    // Unlike scrollIntoView, this leaves the page around the viewer where it is.
    const list = find(this.#root, ".ef-moves", HTMLElement);
    if (line instanceof HTMLElement) {
      const room = Math.max(list.clientHeight - line.offsetHeight, HEADING_ROOM * 2);
      list.scrollTop = line.offsetTop - room / 2;
    }
  }

  /**
   * Mark and return the last of some elements whose moment has come.
   * @param {string} selector
   */
  #markCurrent(selector) {
    const all = [...this.#root.querySelectorAll(selector)];
    const current = all.findLast((element) => momentOf(element) <= this.#moment);
    for (const element of all)
      element.classList.toggle("ef-current", element === current);
    return current;
  }
}

// Each viewer on a page brings this script along, and the first copy serves them all.
if (!customElements.get("ebbeflut-viewer")) {
  customElements.define(
    "ebbeflut-viewer",
    class extends HTMLElement {
      /** @type {Promise<Viewer> | undefined} */
      viewer;

      connectedCallback() {
        this.viewer ??= unpack(this.dataset.pictures ?? "").then(
          (pictures) => new Viewer(this, pictures),
        );
      }
    },
  );
}
