// Steps through a replay without leaving the page. Each step is the page at its own address.

import { playSteps } from "./motion.js";

const REST_MS = 900;

const viewer = document.querySelector(".replay");
const { url, query } = viewer.dataset;
const last = Number(viewer.dataset.last);
const find = (id) => document.getElementById(id);
const [slider, playButton] = [find("slider"), find("play")];
const addressOf = (step) => `${url}${step}/${query}`;

let wanted = Number(viewer.dataset.step);
let loading = false;
let playing = false;
let timer;

async function go(step) {
  wanted = slider.value = Math.min(Math.max(step, 0), last);
  if (loading) return; // whoever is loading will see that another step is wanted
  loading = true;
  let motion;
  while (wanted !== Number(viewer.dataset.step)) motion = await show(wanted);
  loading = false;
  await motion?.finished;
  if (playing) playOn();
}

async function show(step) {
  const response = await fetch(addressOf(step)).catch(() => null);
  if (!response?.ok) {
    location.assign(addressOf(step));
    return new Promise(() => {});
  }
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const forward = step === Number(viewer.dataset.step) + 1;
  for (const part of page.querySelectorAll("[data-frame]")) find(part.id).replaceChildren(...part.childNodes);
  for (const id of ["previous", "next"]) find(id).href = page.getElementById(id).getAttribute("href");
  viewer.dataset.step = step;
  history.replaceState(null, "", addressOf(step));
  const steps = forward ? [JSON.parse(find("motion").textContent)] : [];
  return playSteps(viewer.querySelector("#picture .board"), steps);
}

function playOn() {
  clearTimeout(timer);
  if (wanted === last) setPlaying(false);
  else timer = setTimeout(() => go(wanted + 1), REST_MS);
}

function setPlaying(value) {
  playing = value;
  clearTimeout(timer);
  playButton.textContent = playing ? playButton.dataset.pause : playButton.dataset.play;
}

function jump(step) {
  setPlaying(false);
  go(step);
}

const TARGETS = { first: () => 0, previous: () => wanted - 1, next: () => wanted + 1, last: () => last };
const KEYS = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };

for (const [id, target] of Object.entries(TARGETS)) {
  find(id).addEventListener("click", (event) => {
    event.preventDefault();
    jump(target());
  });
}
document.addEventListener("keydown", (event) => {
  if (!KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input")) return;
  event.preventDefault();
  jump(TARGETS[KEYS[event.key]]());
});
slider.addEventListener("input", () => jump(Number(slider.value)));
playButton.addEventListener("click", () => {
  setPlaying(!playing);
  if (playing) go(wanted === last ? 0 : wanted + 1);
});

find("go").hidden = true;
playButton.hidden = false;
setPlaying(false);
