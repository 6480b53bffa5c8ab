// Plays steps on a board drawn by golf.picture.svg. A step is what golf.picture.motion gives.
// The board must already show the position after the last step, and is left as it was found.

const STOP_MS = 170;
const PAUSE_MS = 550;
const LONGEST_MS = 6000;

const placed = ([x, y, scale = 1]) => ({ transform: `translate(${x}px, ${y}px) scale(${scale})` });
const runTime = (run) => STOP_MS * run.stops.length;

export const motionWanted = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Calls `onStep` as each step begins. Gives `finished`, a promise, and `stop`, to skip the rest. */
export function playSteps(board, steps, onStep = () => {}) {
  const usual = steps.flatMap((step) => step.runs).reduce((sum, run) => sum + runTime(run), steps.length * PAUSE_MS);
  const haste = Math.min(1, LONGEST_MS / usual);
  const pieces = (name) => board.querySelectorAll(`[data-piece="${name}"]`);
  const tiles = (cell) => board.querySelectorAll(`:is(.bunker, .portal)[data-cell="${cell}"]`);
  const made = [];

  function animate(elements, frames, time = 0) {
    const timing = { duration: time * haste, fill: "forwards", easing: "ease-in-out" };
    const started = [...elements].map((element) => element.animate(frames, timing));
    made.push(...started);
    const finished = Promise.all(started.map((animation) => animation.finished));
    finished.catch(() => {}); // stopping rejects it, and not every caller is waiting
    return finished;
  }

  function stop() {
    for (const animation of made.splice(0)) animation.cancel();
    board.classList.remove("is-playing");
  }

  async function run() {
    if (!steps.length || !motionWanted()) return;
    board.classList.add("is-playing");
    for (const cell of steps.flatMap((step) => step.laid)) animate(tiles(cell), { opacity: 0 });
    for (const step of steps) {
      onStep(step);
      for (const [name, point] of Object.entries(step.start)) animate(pieces(name), placed(point));
      for (const cell of step.laid) await animate(tiles(cell), { opacity: [0, 1] }, PAUSE_MS);
      for (const leg of step.runs) await animate(pieces(leg.piece), leg.stops.map(placed), runTime(leg));
      if (step !== steps.at(-1)) await animate([board], null, PAUSE_MS);
    }
    stop();
  }

  const finished = run().catch((error) => {
    if (error.name !== "AbortError") throw error;
  });
  return { finished, stop };
}
