// The page's data, and helpers that make its elements.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const picture = document.querySelector("#picture svg");
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const DRAG_PIXELS = 10; // a press that moves no further than this is still a click

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function place(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, value);
  return target;
}

function shape(tag, attributes, ...children) {
  const made = place(document.createElementNS(picture.namespaceURI, tag), attributes);
  made.append(...children);
  return made;
}

// The phrases in which a line must not break. Each keeps the punctuation that follows it.
const PHRASES = [
  /(?:\d )?\([^)]*\)/, // "(4, 3)" and "2 (tile 272)"
  /\d used \d+ times?/,
  /(?:[Tt]ile|[Tt]urn|Piece) \d+/,
  /\d+(?:(?:,| and)? \d+)+/, // "4 3 2 5" and "1, 2 and 3"
];
const ANY_PHRASE = new RegExp(`((?:${PHRASES.map(({ source }) => source).join("|")})\\S*)`, "g");

// Fills a box with a sentence. Numbers lose their commas, to match the picture and the fields.
function say(box, sentence) {
  const parts = sentence.replace(/(\d),(?=\d{3})/g, "$1").split(ANY_PHRASE);
  box.replaceChildren(...parts.map((part, i) => (i % 2 ? element("span", "unbroken", part) : part)));
}

// Makes a box as tall as its longest text needs, so that the layout never jumps. Each paragraph is a
// list of the sentences that it may hold. The dots add spare room, because a sentence with fewer
// letters can still be wider.
function reserve(box, paragraphs) {
  const longest = paragraphs.map((sentences) => sentences.reduce((a, b) => (b.length > a.length ? b : a), ""));
  const text = longest.map((sentence) => `${sentence} ....`).join("\n");
  box.dataset.longest = text.replace(ANY_PHRASE, (phrase) => phrase.replaceAll(" ", "\u00a0"));
}
