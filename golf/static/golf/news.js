// Shows and tells the steps that this browser has not shown yet.

import { playSteps } from "./motion.js";

const seat = document.querySelector(".seat");
const panel = document.getElementById("news");
const memory = `golf.seen.${seat.dataset.game}.${seat.dataset.you}`;

let seen = recall();
let latest = [];
let showing;

// Storage throws where a browser is set to refuse it. The server's guess serves instead.
function recall() {
  try {
    return JSON.parse(localStorage.getItem(memory));
  } catch {
    return null;
  }
}

function remember(number) {
  seen = number;
  try {
    localStorage.setItem(memory, number);
  } catch {}
}

export function skipAnimation() {
  showing?.();
}

function animate(steps) {
  skipAnimation();
  const caption = seat.querySelector(".seat-board figcaption");
  const resting = caption.textContent;
  const play = playSteps(seat.querySelector(".seat-board .board"), steps, (step) => (caption.textContent = step.words));
  const end = () => {
    if (showing !== end) return;
    showing = null;
    play.stop();
    caption.textContent = resting;
  };
  showing = end;
  play.finished.then(end);
}

/** Gives the new steps' words. */
export function showNews(reel) {
  const since = seen ?? reel.seen;
  const steps = reel.steps.filter((step) => step.number > since);
  remember(reel.steps.at(-1).number);
  if (!steps.length) return [];
  latest = steps;
  const lines = [...seat.querySelectorAll(".story > li")].filter((line) => line.dataset.step > since);
  panel.querySelector("ol").replaceChildren(...lines.reverse().map((line) => line.cloneNode(true)));
  panel.hidden = false;
  if (!seat.querySelector(".board .aiming > *")) animate(steps);
  return steps.map((step) => step.words);
}

document.getElementById("again").addEventListener("click", () => {
  seat.querySelector(".seat-board").scrollIntoView({ block: "nearest" });
  animate(latest);
});
