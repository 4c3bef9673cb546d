// Shows the library's SVG pictures one after another, with cards that slide and stacks
// that open. This script knows no rules: it reads the pictures' data attributes.

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Return the element that a selector must find.
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(root, selector, kind) {
  const element = root.querySelector(selector);
  if (element instanceof kind) return element;
  throw new Error(`no ${kind.name} matches ${selector}`);
}

/**
 * Return the part with the attribute `data-NAME` that an event has hit.
 * @param {Event} event
 * @param {string} name
 */
export function partAt({ target }, name) {
  const part = target instanceof Element && target.closest(`[data-${name}]`);
  return part instanceof SVGElement || part instanceof HTMLElement ? part : null;
}

/**
 * Return the first part under the pointer that matches, even if an arrow lies over it.
 * @param {MouseEvent} event
 * @param {string} selector
 */
export function partUnder({ x, y }, selector) {
  const parts = document.elementsFromPoint(x, y).map((hit) => hit.closest(selector));
  const part = parts.find(Boolean);
  return part instanceof SVGElement || part instanceof HTMLElement ? part : null;
}

/**
 * Make an element that holds text, which is never read as markup.
 * @param {string} tag
 * @param {string} text
 * @param {string} [className]
 */
export function textElement(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

export class Board {
  #element;
  #openStack = textElement("div", "", "ef-stack");

  /** @param {HTMLElement} element The place for the pictures. */
  constructor(element) {
    this.#element = element;
    element.tabIndex = -1;
    for (const type of ["pointerover", "focusin"]) {
      element.addEventListener(type, (event) => {
        if (event instanceof PointerEvent && event.pointerType !== "mouse") return;
        this.#open(partAt(event, "stack"));
      });
    }
    element.addEventListener("click", (event) =>
      this.#open(partUnder(event, "[data-stack]")),
    );
    element.addEventListener("focusout", () => this.#open(null));
    element.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType === "mouse") this.#open(null);
    });
  }

  /**
   * Replace the picture.
   * @param {string} markup A picture from `render_svg`.
   * @param {number} [duration] For how many milliseconds the cards slide.
   */
  show(markup, duration = 0) {
    const before = duration && !reducedMotion.matches && cardsIn(this.#element);
    // If a part of the old picture has the focus, move the focus to the board itself.
    if (this.#element.contains(document.activeElement))
      this.#element.focus({ preventScroll: true });
    this.#element.innerHTML = markup;
    const svg = find(this.#element, "svg", SVGSVGElement);
    svg.role = "group";
    // Turn titles into labels, since their tooltips would hide an opened stack.
    for (const title of svg.querySelectorAll("title")) {
      title.parentElement?.setAttribute("aria-label", title.textContent);
      title.remove();
    }
    for (const stack of svg.querySelectorAll("[data-stack]")) {
      stack.setAttribute("tabindex", "0");
      stack.role = "group";
    }
    if (before) slide(svg, before, duration);
  }

  /**
   * Spread a stack's cards out, top card first. They go above the grid, where they hide
   * no square, or else as high as the screen allows. If they would then hide the stack,
   * they go below it.
   * @param {SVGElement | HTMLElement | null} square
   */
  #open(square) {
    this.#openStack.remove();
    if (!square?.dataset.stack) return;
    const cards = square.dataset.stack.split(" ").reverse();
    this.#openStack.replaceChildren(
      textElement("b", square.dataset.square ?? ""),
      ...cards.map((card) =>
        textElement("span", card, card === card.toUpperCase() ? "ef-ebbe" : "ef-flut"),
      ),
    );
    this.#element.append(this.#openStack);
    const frame = this.#element.getBoundingClientRect();
    const own = square.getBoundingClientRect();
    const squares = [...this.#element.querySelectorAll("[data-square]")];
    const gridTop = Math.min(
      ...squares.map((each) => each.getBoundingClientRect().top),
    );
    const { offsetWidth: width, offsetHeight: height } = this.#openStack;
    const x =
      Math.min(own.left + (own.width - width) / 2, frame.right - width) - frame.left;
    const top = Math.max(gridTop - height - 4, frame.top, 0);
    const y = (top + height > own.top ? own.bottom : top) - frame.top;
    this.#openStack.style.translate = `${Math.max(x, 0)}px ${y}px`;
  }
}

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{face: SVGGElement, at: Point, square: string | undefined}} Card */

/**
 * Return the face-up cards by name.
 * @param {Element} picture
 * @returns {Map<string, Card>}
 */
function cardsIn(picture) {
  const cards = new Map();
  for (const face of picture.querySelectorAll("g")) {
    if (!face.dataset.card) continue;
    const square = face.parentElement?.dataset.square;
    cards.set(face.dataset.card, { face, at: middle(face), square });
  }
  return cards;
}

/**
 * Return the middle of a part, in the units of its picture.
 * @param {SVGGraphicsElement} part
 * @returns {Point}
 */
function middle(part) {
  const { x, y, width, height } = part.getBBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * Let the cards glide from where they lay in the last picture.
 * @param {SVGSVGElement} svg
 * @param {Map<string, Card>} before
 * @param {number} duration
 */
function slide(svg, before, duration) {
  const after = cardsIn(svg);
  /** @type {(face: SVGGElement, keyframes: PropertyIndexedKeyframes) => void} */
  const animateCopy = (face, keyframes) => {
    // Animate a copy at the end of the SVG, where it is painted over all other cards.
    const copy = document.importNode(face, true);
    copy.removeAttribute("data-card");
    copy.classList.add("ef-moving");
    svg.append(copy);
    copy.animate(keyframes, { duration, easing: "ease-in-out" }).onfinish = () =>
      copy.remove();
  };
  for (const [name, old] of before) {
    if (after.has(name)) continue;
    const arrow = svg.querySelector(`[data-move$=":${old.square}"]`);
    const isCovered = svg.querySelector(`[data-stack~="${name}"]`);
    // A card that has left the board follows its arrow. A covered one fades in place.
    const way =
      arrow instanceof SVGGElement && !isCovered
        ? offset(old.at, middle(arrow), 2)
        : "0 0";
    animateCopy(old.face, { translate: ["0 0", way], opacity: [1, 1, 1, 0] });
  }
  for (const [name, { face, at, square }] of after) {
    const old = before.get(name);
    const pile = svg.querySelector('[data-move^="draw:"]');
    const from = old?.at ?? (!square && pile instanceof SVGGElement && middle(pile));
    if (!from || Math.hypot(from.x - at.x, from.y - at.y) < 20) continue;
    animateCopy(face, { translate: [offset(at, from), "0 0"] });
    face.animate({ opacity: [0, 0] }, duration);
  }
}

/**
 * Return the offset between two points as a value of CSS's `translate`.
 * @param {Point} from
 * @param {Point} to
 */
function offset(from, to, times = 1) {
  return `${(to.x - from.x) * times}px ${(to.y - from.y) * times}px`;
}
