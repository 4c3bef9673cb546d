// Replaces the plain text of a notebook's output with the HTML that it carries.

class Output extends HTMLElement {
  connectedCallback() {
    // Use a contextual fragment, since innerHTML would not run the scripts in the HTML.
    const range = document.createRange();
    this.replaceWith(range.createContextualFragment(this.dataset.html ?? ""));
  }
}

if (!customElements.get("ebbeflut-output")) {
  customElements.define("ebbeflut-output", Output);
}
