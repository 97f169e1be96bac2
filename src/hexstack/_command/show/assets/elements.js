// The page's data, and helpers that make its elements.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const picture = document.querySelector("#picture svg");
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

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

// Keeps room in a box for the longest of its texts, with some to spare: letters differ in width.
function reserve(box, texts) {
  box.dataset.longest = texts.reduce((a, b) => (b.length > a.length ? b : a), "") + " ....";
}

const withCommas = (text) => `${text}`.replace(/\d{4,}/g, (digits) => BigInt(digits).toLocaleString("en-US"));

// Fills a box with a sentence. No line breaks inside brackets, or between a number and its noun.
function say(box, sentence) {
  const parts = sentence.split(/((?:\d )?\([^)]*\)|\d used [\d,]+ times?|(?:[Tt]ile|[Tt]urn|Piece) [\d,]+)/);
  box.replaceChildren(...parts.map((part, i) => (i % 2 ? element("span", "unbroken", part) : part)));
}
