// Keeps the course preview and the waiting room up to date. Both pages work without it.

const form = document.querySelector("form[data-preview]");
if (form) {
  form.querySelector("[data-without-script]").hidden = true;
  let timer;
  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const request = { method: "POST", body: new FormData(form) };
      const response = await fetch(form.dataset.preview, request).catch(() => null);
      if (response?.ok) form.querySelector(".course").innerHTML = await response.text();
    }, 250);
  });
}

const room = document.querySelector("[data-waiting]:not([data-still])");
if (room) {
  document.querySelector("#join-link")?.addEventListener("focus", (event) => event.target.select());
  // A reload would cancel a link or a button that has just been pressed.
  const LEAVING = 10_000;
  let leftAt = 0;
  addEventListener("beforeunload", () => (leftAt = Date.now()));
  setInterval(async () => {
    if (document.hidden) return;
    const response = await fetch(location.pathname).catch(() => null);
    if (!response || response.status >= 500) return;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const changed = page.querySelector("[data-waiting]")?.dataset.waiting !== room.dataset.waiting;
    if (changed && Date.now() - leftAt > LEAVING) location.reload();
  }, 2000);
}
