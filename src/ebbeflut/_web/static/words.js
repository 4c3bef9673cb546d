// The page's language, and its phrases.

/** @type {Record<string, Record<string, Record<string, string>>>} */
const phrases = Object.assign(
  {},
  ...(await Promise.all(
    ["game", "viewer", "page"].map(async (part) =>
      (await fetch(`_assets/phrases/${part}.json`)).json(),
    ),
  )),
);

const preferred = navigator.languages
  .map((tag) => tag.split("-")[0])
  .find((tag) => tag === "en" || tag === "de");

export let language = localStorage.getItem("language") ?? preferred ?? "en";

/**
 * Return the phrase with a key such as `page.undo`, with its gaps filled.
 * @param {string} key
 * @param {Record<string, unknown>} [facts]
 */
export function say(key, facts = {}) {
  const [topic, name] = key.split(".");
  return phrases[topic][name][language].replace(
    /{(\w+)}/g,
    (_, gap) => `${facts[gap]}`,
  );
}

/**
 * @param {string} topic
 * @param {string} name
 */
export const hasPhrase = (topic, name) => Object.hasOwn(phrases[topic], name);

/** Fill in the fixed texts of the page. */
export function translatePage() {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-say]")) {
    element.textContent = say(element.getAttribute("data-say") ?? "");
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.ariaLabel = say(element.getAttribute("data-label") ?? "");
  }
}

export function switchLanguage() {
  language = language === "de" ? "en" : "de";
  localStorage.setItem("language", language);
}
