// Finds which of the server's choices a tap or an arrow means. It knows geometry, and no rules.

const WAYS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const least = (items, measure) => items.reduce((best, item) => (measure(item) < measure(best) ? item : best), items[0]);
const byRoute = (choices, route) => choices.find((choice) => choice.route === route);

export const nearest = (choices, point) => least(choices, (choice) => distance(choice.spot, point));

/** A route goes on from the chosen one if it can, and otherwise starts afresh. Shorter ones come first. */
export function tapped(kind, choices, chosen, point, reach) {
  const near = choices.filter((choice) => choice.spot && distance(choice.spot, point) <= reach);
  const best = nearest(near, point);
  if (!best || kind !== "route" || !chosen) return best;
  if (!distance(chosen.spot, best.spot)) return chosen;
  const onward = (choice) => choice.route.startsWith(`${chosen.route} `) && !distance(choice.spot, best.spot);
  return near.find(onward) ?? best;
}

/** A cell is first chosen next to `origin`. */
export function steered(kind, choices, chosen, way, origin) {
  if (kind === "way") return byRoute(choices, way);
  if (kind === "route") return byRoute(choices, chosen ? `${chosen.route} ${way}` : way);
  if (kind !== "cell") return undefined;
  const [x, y] = chosen?.spot ?? origin;
  const [across, down] = WAYS[way];
  const ahead = ({ spot }) => (spot[0] - x) * across + (spot[1] - y) * down;
  const aside = ({ spot }) => Math.abs((spot[0] - x) * down + (spot[1] - y) * across);
  return least(choices.filter((choice) => ahead(choice) > 0), (choice) => ahead(choice) + 100 * aside(choice));
}

export const shortened = (choices, chosen) => byRoute(choices, chosen?.route.split(" ").slice(0, -1).join(" "));
