// Brings the page up to date from a fresh copy of it, replacing only the parts that differ.

const REGIONS = "[data-region], #talk-lines";
const CONTROLS = "a, button, input, select, summary, [tabindex]";

const nameOf = (region) => region.dataset.region ?? region.id;
// The CSRF token is masked anew in every response, and a move's form learns its prompt below.
const markup = (region) => region.innerHTML.replace(/name="(csrfmiddlewaretoken|prompt)" value="\w+"/g, "");
const identity = (control) => control.id || control.tagName + control.textContent;
const regionsOf = (page) => new Map([...page.querySelectorAll(REGIONS)].map((region) => [nameOf(region), region]));
const twin = (region, name) => [...region.querySelectorAll(CONTROLS)].find((control) => identity(control) === name);

const served = new Map([...regionsOf(document)].map(([name, region]) => [name, markup(region)]));

function refill(region, fresh) {
  const opened = [...region.querySelectorAll("details[open] > summary")].map(identity);
  const chosen = [...region.querySelectorAll("select")].map((select) => [identity(select), select.value]);
  const following = region.scrollHeight - region.scrollTop - region.clientHeight < 8;
  region.replaceChildren(...fresh.childNodes);
  for (const name of opened) twin(region, name)?.parentElement.setAttribute("open", "");
  for (const [name, value] of chosen) Object.assign(twin(region, name) ?? {}, { value });
  if (following) region.scrollTop = region.scrollHeight;
}

/** Calls `redraw` with the names of the regions that changed, then puts the focus back. */
export function update(page, redraw) {
  const focused = document.activeElement;
  const home = focused?.closest(REGIONS);
  const fresh = regionsOf(page);
  const changed = new Set();
  for (const [name, region] of regionsOf(document)) {
    if (!fresh.has(name) || markup(fresh.get(name)) === served.get(name)) continue;
    served.set(name, markup(fresh.get(name)));
    refill(region, fresh.get(name));
    changed.add(name);
  }
  const { prompt } = page.querySelector(".seat").dataset;
  for (const field of document.querySelectorAll(".seat input[name=prompt]")) field.value = prompt;
  document.title = page.title;
  redraw(changed);
  if (!home || (document.activeElement === focused && focused.checkVisibility?.() !== false)) return;
  // A control that has gone hands the focus to its region, so that Tab goes on from there.
  twin(home, identity(focused))?.focus({ preventScroll: true });
  if (home.contains(document.activeElement)) return;
  home.tabIndex = -1;
  home.focus({ preventScroll: true });
}
