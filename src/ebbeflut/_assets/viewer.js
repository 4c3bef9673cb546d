// The element <ebbeflut-viewer>, which steps through a game. A *moment* is a number of
// moves made, and whatever has `data-at` stands for that moment. Variations come as
// <template> elements, and have moments of their own. A template and the buttons that
// open it share a `data-line`, which begins with the variation's first moment.
//
// With the attribute `data-hide-moves`, the style sheet hides what is not yet reached.
//
// With the attribute `data-retry`, the viewer offers "Try again from here" at a mistake.
// That button dispatches the event `ebbeflut-retry`, whose `detail.moment` is the number
// of moves to keep.

import { Board, find, partAt } from "./board.js";

const STEP_MILLISECONDS = 900;
const SLIDE_MILLISECONDS = 350;
const CONTROLS = "button, summary";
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
  Escape: "leave",
};

/**
 * Return the pieces of every frame; see `_pack` in viewer.py.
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

/**
 * The game itself, or a variation.
 * @typedef {object} Line
 * @property {string[][]} frames For each moment, a picture's pieces and a position text.
 * @property {Element[]} list Its list of moves.
 */
/**
 * @typedef {object} Branch
 * @property {string} key Its `data-line`.
 * @property {number} start The moment at which it leaves the game.
 * @property {string} comment The author's remark on it, or an empty string.
 * @property {number} playedEnd The moment of the game to compare its end with.
 * @property {boolean} isBetter Whether it is a review's better plan.
 * @property {boolean} mayRetry
 */
/** @typedef {Line & Branch} Variation */

/**
 * Take a line's frames from the front of all frames.
 * @param {ParentNode} list
 * @param {string[][]} frames
 * @returns {Line}
 */
function takeLine(list, frames) {
  const count = list.querySelectorAll("li").length;
  return { frames: frames.splice(0, count), list: [...list.children] };
}

class Viewer {
  #moment = 0;
  #timer = 0;
  /** @type {Variation | null} The variation that is being compared with the game. */
  #compared = null;
  #root;
  #list;
  #game;
  #line;
  #variations;
  #board;
  #slider;
  #playButton;
  #speed;

  /**
   * @param {HTMLElement} root
   * @param {string[][]} frames
   */
  constructor(root, frames) {
    this.#root = root;
    this.#list = find(root, ".ef-moves", HTMLElement);
    this.#line = this.#game = takeLine(this.#list, frames);
    this.#variations = [...root.querySelectorAll("template")].map((template) => ({
      ...takeLine(template.content, frames),
      key: template.dataset.line ?? "",
      start: Number.parseInt(template.dataset.line ?? "", 10),
      comment: template.dataset.comment ?? "",
      playedEnd: Number(template.dataset.playedEnd),
      isBetter: template.dataset.isBetter === "1",
      mayRetry: template.dataset.mayRetry === "1",
    }));
    this.#board = new Board(find(root, ".ef-board", HTMLElement));
    this.#slider = find(root, "input", HTMLInputElement);
    this.#playButton = find(root, "[data-action=play]", HTMLButtonElement);
    this.#speed = find(root, "select", HTMLSelectElement);
    this.#slider.addEventListener("input", () => this.#go(this.#slider.valueAsNumber));
    root.addEventListener("click", (event) => this.#onClick(event));
    // If the viewer fills a page or a dialog, listen for keys on that whole element.
    const host =
      root.closest("dialog") ?? ("wholePage" in root.dataset ? document.body : root);
    /** @type {HTMLElement} */ (host).addEventListener("keydown", (event) =>
      this.#onKey(event),
    );
    root.classList.add("ef-ready");
    this.#show(0);
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    // After a mouse click, unfocus the control, or Space would press it again.
    const isControl = event.target instanceof Element && event.target.closest(CONTROLS);
    if (isControl && event.detail) this.#root.focus({ preventScroll: true });
    const key = partAt(event, "line")?.dataset.line;
    const variation = this.#variations.find((each) => each.key === key);
    const link = partAt(event, "at");
    if (variation) this.#go(0, variation, variation);
    else if (!link) {
      this.#act(partAt(event, "action")?.dataset.action);
      return;
    } else if (this.#list.contains(link)) {
      const { scrollTop } = this.#list;
      this.#go(momentOf(link));
      this.#list.scrollTop = scrollTop; // Keep the rows still for the next click.
    } else this.#go(momentOf(link), this.#game, null);
    find(this.#root, ".ef-stage", HTMLElement).scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key, target } = event;
    if (!(target instanceof Element) || event.altKey || event.ctrlKey || event.metaKey)
      return;
    const isOurs = this.#root.contains(target) || target.contains(this.#root);
    const isTaken = target === this.#speed || (key === " " && target.matches(CONTROLS));
    if (!isOurs || isTaken || !this.#act(KEYS[key])) return;
    event.preventDefault();
    event.stopPropagation(); // A notebook has its own use for these keys.
  }

  /**
   * Carry out an action, and tell whether there is such an action here.
   * @param {string | undefined} action
   */
  #act(action) {
    const now = this.#moment;
    const last = this.#line.frames.length - 1;
    const turns = this.#turnStarts();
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
      ...this.#choices(),
    };
    const chosen = actions[action ?? ""];
    chosen?.();
    return Boolean(chosen);
  }

  #turnStarts() {
    return [...this.#list.querySelectorAll(".ef-turn")].map(momentOf);
  }

  /**
   * Return what can be done with a variation at this moment.
   * @returns {Record<string, () => void>}
   */
  #choices() {
    const open = this.#compared;
    if (open) {
      return {
        leave: () => this.#go(open.start, this.#game, null),
        [open.isBetter ? "betterEnd" : "variationEnd"]: () =>
          this.#go(open.frames.length - 1, open),
        playedEnd: () => this.#go(open.playedEnd, this.#game),
      };
    }
    const plans = this.#variations.filter(({ isBetter }) => isBetter);
    const offer = plans.find(({ start }) => start === this.#moment);
    if (!offer) return {};
    /** @type {Record<string, () => void>} */
    const choices = { better: () => this.#go(0, offer, offer) };
    const turns = this.#turnStarts();
    /** @param {Variation} plan */
    const turnOf = (plan) => turns.findLast((start) => start <= plan.start);
    const other = plans.find(
      (plan) => plan !== offer && turnOf(plan) === turnOf(offer),
    );
    if (other) choices.otherMistake = () => this.#go(other.start);
    if (offer.mayRetry && this.#root.hasAttribute("data-retry")) {
      const options = { bubbles: true, detail: { moment: offer.start } };
      choices.retry = () =>
        this.#root.dispatchEvent(new CustomEvent("ebbeflut-retry", options));
    }
    return choices;
  }

  /**
   * @param {number} moment
   * @param {Line} line
   * @param {Variation | null} compared
   */
  #go(moment, line = this.#line, compared = this.#compared) {
    this.#stop();
    const isSameLine = line === this.#line;
    if (!isSameLine) this.#list.replaceChildren(...line.list);
    this.#line = line;
    this.#compared = compared;
    this.#show(moment, isSameLine ? SLIDE_MILLISECONDS : 0);
  }

  /** @param {number} moment */
  #playFrom(moment) {
    const speed = Number(this.#speed.value);
    this.#show(moment, SLIDE_MILLISECONDS / speed);
    if (moment === this.#line.frames.length - 1 || !this.#root.isConnected) {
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
    const hadFocus = this.#root.contains(document.activeElement);
    const frame = this.#line.frames[moment];
    this.#moment = moment;
    this.#board.show(frame.slice(0, -1).join(""), isOneStep ? duration : 0);
    find(this.#root, ".ef-position code", HTMLElement).textContent = frame.at(-1) ?? "";
    this.#slider.max = String(this.#line.frames.length - 1);
    this.#slider.valueAsNumber = moment;
    this.#reveal();
    const total = this.#hidesMoves() ? "?" : this.#slider.max;
    find(this.#root, "output", HTMLElement).textContent = `${moment} / ${total}`;
    this.#showChoices();
    this.#showVariationsComment();
    this.#markCurrent(".ef-chart rect", this.#compared?.start ?? moment);
    const item = this.#markCurrent(".ef-moves li", moment);
    if (!(item instanceof HTMLElement)) return;
    const sentence = item.cloneNode(true).childNodes;
    find(this.#root, ".ef-now", HTMLElement).replaceChildren(...sentence);
    // Centre the current move in the list. scrollIntoView would also scroll the page.
    const room = Math.max(
      this.#list.clientHeight - item.offsetHeight,
      HEADING_ROOM * 2,
    );
    this.#list.scrollTop = item.offsetTop - room / 2;
    // If the focused stack or button has disappeared, focus the viewer itself.
    if (hadFocus && !this.#root.querySelector(":focus:not([hidden])"))
      this.#root.focus({ preventScroll: true });
  }

  #hidesMoves() {
    return "hideMoves" in this.#root.dataset && this.#line === this.#game;
  }

  /** Show the moves up to now, and the variations that the reader has passed. */
  #reveal() {
    if (!this.#hidesMoves()) return;
    for (const part of this.#list.querySelectorAll("[data-at]")) {
      if (momentOf(part) <= this.#moment) part.classList.add("ef-reached");
      if (momentOf(part) >= this.#moment) continue;
      for (const button of part.querySelectorAll("[data-line]"))
        button.classList.add("ef-reached");
    }
    if (this.#moment === this.#game.frames.length - 1)
      delete this.#root.dataset.hideMoves;
  }

  #showChoices() {
    const { start = 0, playedEnd = 0 } = this.#compared ?? {};
    const isInGame = this.#line === this.#game;
    // Stop comparing when the reader leaves the moves that the variation replaces.
    if (isInGame && (this.#moment < start || this.#moment > playedEnd))
      this.#compared = null;
    this.#root.classList.toggle("ef-in-variation", !isInGame);
    const choices = this.#choices();
    for (const button of this.#root.querySelectorAll(".ef-choices button"))
      button.toggleAttribute(
        "hidden",
        !choices[button.getAttribute("data-action") ?? ""],
      );
  }

  /** Keep a variation's comment below the board for as long as it is followed. */
  #showVariationsComment() {
    const comment = this.#line === this.#compared ? this.#compared.comment : "";
    const place = find(this.#root, ".ef-of-variation", HTMLElement);
    place.textContent = comment;
    place.hidden = !comment;
  }

  /**
   * Mark and return the last of some elements that is not after a moment.
   * @param {string} selector
   * @param {number} moment
   */
  #markCurrent(selector, moment) {
    const all = [...this.#root.querySelectorAll(selector)];
    const current = all.findLast((element) => momentOf(element) <= moment);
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
        this.viewer ??= unpack(this.dataset.frames ?? "").then(
          (frames) => new Viewer(this, frames),
        );
      }
    },
  );
}
