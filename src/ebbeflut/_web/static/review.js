// The review at the end of a game, in the same viewer that `render_html` writes.

import "../../_assets/viewer.js";
import { find, textElement } from "../../_assets/board.js";
import { part } from "./panel.js";
import { ask } from "./server.js";
import { say } from "./words.js";

const POLL_MILLISECONDS = 400;

const dialog = find(document, "#review-dialog", HTMLDialogElement);
const content = part("review-content");
dialog.addEventListener("close", () => content.replaceChildren());

/** @param {string} revision */
export async function showReview(revision) {
  const progress = document.createElement("progress");
  progress.ariaLabel = say("page.reviewing");
  content.replaceChildren(textElement("p", progress.ariaLabel), progress);
  dialog.showModal();
  while (progress.isConnected) {
    const { done, total, html } = await ask("review", { revision }).catch((error) => {
      dialog.close(); // It would hide the message.
      throw error;
    });
    if (html && progress.isConnected) return showViewer(html);
    progress.value = total && done / total;
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  }
}

/** @param {string} html */
function showViewer(html) {
  // This page has the viewer's style and script already, and allows none inline.
  const start = html.indexOf("<ebbeflut-viewer");
  content.innerHTML = html.slice(start, html.lastIndexOf("</ebbeflut-viewer>"));
  find(content, "ebbeflut-viewer", HTMLElement).focus({ preventScroll: true });
}
