// Keeps a read-only page current. Its [data-version] element is swapped for the server's whenever
// the version differs, which is asked every [data-every] ms. A 204 means that nothing is new.

const HIDDEN_EVERY = 15_000; // a hidden tab still keeps its title up to date
const LONGEST_WAIT = 60_000;
const UNITS = [["day", 86_400], ["hour", 3_600], ["minute", 60]];

const region = (page = document) => page.querySelector("[data-version]");
let loadedAt = Date.now();
let failures = 0;
let timer;
let busy = false;

function swap(page) {
  const old = region();
  const fresh = region(page);
  const focused = old.contains(document.activeElement) ? document.activeElement.id : "";
  const opened = [...old.querySelectorAll("details")].map((details) => details.open);
  const news = fresh.querySelector("[data-news]").textContent;
  if (news !== old.querySelector("[data-news]").textContent) {
    document.getElementById("refresh-news").textContent = news;
  }
  fresh.querySelectorAll("details").forEach((details, n) => (details.open = opened[n]));
  document.title = page.title;
  old.replaceWith(fresh);
  loadedAt = Date.now();
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

async function refresh() {
  if (busy) return;
  busy = true;
  const url = new URL(location.href);
  url.searchParams.set("seen", region().dataset.version);
  try {
    const response = await fetch(url, { redirect: "manual", signal: AbortSignal.timeout(20_000) });
    // Signed out, or no longer allowed to look: the server's own page says so.
    if (response.type === "opaqueredirect" || response.status === 404) return location.reload();
    if (response.status === 200) {
      swap(new DOMParser().parseFromString(await response.text(), "text/html"));
    }
    failures = response.ok ? 0 : failures + 1;
  } catch {
    failures += 1;
  } finally {
    busy = false;
  }
  plan();
}

function plan() {
  clearTimeout(timer);
  const every = Number(region().dataset.every);
  const wait = (document.hidden ? HIDDEN_EVERY : every) * 2 ** failures;
  if (every) timer = setTimeout(refresh, Math.min(wait, LONGEST_WAIT));
}

// Counted from the server's figure, so that a device whose clock is wrong still shows it right.
function countDown() {
  for (const clock of document.querySelectorAll("[data-seconds]")) {
    const left = Math.max(0, clock.dataset.seconds - (Date.now() - loadedAt) / 1000);
    const [unit, size] = UNITS.find(([, size]) => left >= 2 * size) ?? ["second", 1];
    const style = { style: "unit", unit, unitDisplay: "long" };
    const text = Math.floor(left / size).toLocaleString(document.documentElement.lang, style);
    if (clock.textContent !== text) clock.textContent = text;
  }
}

document.addEventListener("visibilitychange", () => document.hidden || refresh());
setInterval(countDown, 1000);
plan();
