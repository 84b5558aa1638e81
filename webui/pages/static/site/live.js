// A part that updates in place must not take the reader's focus or scrolling with it.

const lastSeen = new Map();
let kept = null;

const controlsOf = (part) => [...part.querySelectorAll("a, [tabindex]")];
const scrollersOf = (part) => [...part.querySelectorAll(".scroll")];

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { target, serverResponse, shouldSwap } = detail;
  if (!shouldSwap) return;
  detail.shouldSwap = lastSeen.get(target.id) !== serverResponse;
  lastSeen.set(target.id, serverResponse);
  kept = {
    id: target.id,
    href: document.activeElement.href,
    focus: controlsOf(target).indexOf(document.activeElement),
    scrolls: scrollersOf(target).map(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop]),
  };
});

document.addEventListener("htmx:afterSwap", () => {
  const part = document.getElementById(kept?.id);
  if (!part) return;
  scrollersOf(part).forEach((scroller, i) => scroller.scrollTo(...(kept.scrolls[i] ?? [0, 0])));
  if (kept.focus < 0) return;
  const controls = controlsOf(part);
  const inItsPlace = controls[kept.focus];
  const same = [inItsPlace, ...controls].find((control) => control?.href === kept.href);
  (same ?? inItsPlace)?.focus({ preventScroll: true });
});
