// The guard against double taps and double clicks.

const DOUBLE_TAP_MILLISECONDS = 500;
const DOUBLE_TAP_PIXELS = 24;
// People press Undo and Redo many times in a row on purpose. On these buttons, only a
// very quick second press counts as a slip.
const STEPPERS = "#undo, #redo";
const SLIP_MILLISECONDS = 250;

/**
 * Cancel the second click of a double click or tap, wherever it lands. The first may
 * already have put another control there, such as the next move.
 */
export function ignoreDoubleTaps() {
  let first = { x: 0, y: 0, timeStamp: -Infinity };
  let isSecond = false;
  let isTouch = false;
  let lastStep = -Infinity; // The time of the last press, if it was on Undo or Redo.
  let repeats = 0;
  let isSlip = false;

  addEventListener("pointerdown", ({ x, y, timeStamp, target, pointerType }) => {
    isTouch = pointerType !== "mouse";
    isSecond =
      timeStamp - first.timeStamp < DOUBLE_TAP_MILLISECONDS &&
      Math.hypot(x - first.x, y - first.y) < DOUBLE_TAP_PIXELS;
    if (!isSecond) first = { x, y, timeStamp };

    const gap = timeStamp - lastStep;
    repeats = gap < DOUBLE_TAP_MILLISECONDS ? repeats + 1 : 0;
    isSlip = repeats === 1 && gap < SLIP_MILLISECONDS;
    lastStep = closest(target, STEPPERS) ? timeStamp : -Infinity;
  });

  /** @param {PointerEvent} click */
  const isUnwanted = ({ detail, pointerType, target }) => {
    if (!detail) return false; // This click comes from the keyboard.
    if (closest(target, STEPPERS) && repeats) return isSlip;
    // In the viewer, guard only the `.ef-choices` buttons, which move after a tap.
    if (closest(target, "ebbeflut-viewer") && !closest(target, ".ef-choices"))
      return false;
    // Also use the system's click count, since it may allow a slower double click.
    return isSecond || (pointerType === "mouse" && detail === 2);
  };

  /** @param {PointerEvent} click */
  const cancel = (click) => {
    if (!isUnwanted(click)) return;
    click.preventDefault();
    click.stopPropagation();
  };
  addEventListener("click", cancel, { capture: true });
  // Keep a second tap from moving the focus. Leave the mouse alone, so that a double
  // click can still select text.
  addEventListener("mousedown", (press) => {
    if (isTouch && isSecond) press.preventDefault();
  });
}

/**
 * @param {EventTarget | null} target
 * @param {string} selector
 */
function closest(target, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}
