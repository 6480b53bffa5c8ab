// Shows a push, and opens its game when it is tapped. It caches nothing and handles no request.

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("push", (event) => {
  const { title, text, link, tag } = event.data.json();
  const options = { body: text, tag, renotify: true, icon: "/static/golf/icon-192.png", data: { link } };
  event.waitUntil(registration.showNotification(title, options));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(clients.openWindow(event.notification.data.link));
});
