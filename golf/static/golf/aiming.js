// Draws a card's choices over the board, and finds places on it.

const board = () => document.querySelector(".seat-board .board");

export const cellSize = () => Number(board().dataset.cellSize);

export function pointOf(event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(board().getScreenCTM().inverse());
  return [x, y];
}

export function placeOf(piece) {
  const { e, f } = board().querySelector(`[data-piece="${piece}"]`).transform.baseVal[0].matrix;
  return [e, f];
}

function target({ spot: [x, y], sinks, warning }, radius) {
  const mood = warning ? " is-gift" : sinks ? " is-sink" : "";
  return `<circle class="target${mood}" cx="${x}" cy="${y}" r="${mood ? 18 : radius}"/>`;
}

/** With no choices, the board is left bare. */
export function drawAim(kind, choices, chosen) {
  const layer =
    board().querySelector(".aiming") ?? board().appendChild(document.createElementNS(board().namespaceURI, "g"));
  const others = choices.filter((choice) => choice.spot && String(choice.spot) !== String(chosen?.spot));
  const places = new Map(others.reverse().map((choice) => [String(choice.spot), choice]));
  const paths = kind === "way" && !chosen ? others.map((choice) => choice.overlay) : [];
  const targets = [...places.values()].map((choice) => target(choice, kind === "way" ? 18 : 5));
  layer.setAttribute("class", "aiming");
  layer.innerHTML = choices.length ? `<g class="maybe">${paths.join("")}</g>${targets.join("")}${chosen?.overlay ?? ""}` : "";
  board().classList.toggle("is-aiming", choices.length > 0);
}

/** Scrolls a part of the board out from under the hand, which covers the foot of a phone's screen. */
export function reveal(selector) {
  const part = board().querySelector(selector)?.getBoundingClientRect() ?? board().getBoundingClientRect();
  const hand = document.getElementById("hand").getBoundingClientRect();
  const covered = hand.left < part.right && part.bottom > hand.top ? part.bottom - hand.top + 8 : 0;
  scrollBy(0, part.top < 0 ? part.top - 8 : Math.min(covered, part.top));
}
