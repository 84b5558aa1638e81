// The link to a moment: `#step-12`, `#step-12-1` for a deal or a verdict that follows that move,
// `#before-13` for the position in which step 13 was chosen, or `#result`.
// `?seat=1` looks through that seat's eyes, and `?entrant=1` through that bot's, wherever it sits.

import { fill } from "./dom.js";

/** Safari refuses to rewrite the address more than a few times a second. */
const SETTLE_MS = 350;
const COPIED_MS = 1500;

function frameAt(hash, frames) {
  if (hash === "#result") return frames.length - 1;
  const [, word, step, later = 0] = /^#(step|before)-(\d+)(?:-(\d))?$/.exec(hash) ?? [];
  if (step === undefined) return null;
  const index = frames.findIndex((frame) => frame.step >= Number(step));
  if (index < 0) return frames.length - 1;
  return word === "before" ? Math.max(index - 1, 0) : Math.min(index + Number(later), frames.length - 1);
}

function hashOf(index, frames) {
  const { step, kind } = frames[index];
  const later = index - frames.findIndex((frame) => frame.step === step);
  return kind === "result" ? "result" : `step-${step}${later ? `-${later}` : ""}`;
}

function eyesAskedFor(seats) {
  const asked = new URLSearchParams(location.search);
  const isAsked = ({ entrant }, seat) => asked.get("seat") === `${seat}` || asked.get("entrant") === `${entrant}`;
  return seats.some(isAsked) ? seats.findIndex(isAsked) : null;
}

function withOnly(address, name, value) {
  const url = new URL(address);
  for (const each of ["seat", "entrant"]) url.searchParams.delete(each);
  if (value !== undefined && value !== null) url.searchParams.set(name, value);
  return url;
}

/** Seats go round from game to game, so the next one follows the same bot. */
function keepFollowing(entrant) {
  for (const link of document.querySelectorAll("a[rel=prev], a[rel=next]")) {
    link.href = withOnly(link.href, "entrant", entrant);
  }
  for (const field of document.querySelectorAll("input[name=entrant]")) field.value = entrant ?? "";
}

export function mountAddress(root, { frames, seats, words }, playhead) {
  const link = root.querySelector(".replay-link");
  const steps = Math.max(...frames.slice(-2).map((frame) => frame.step));
  playhead.index = frameAt(location.hash, frames) ?? 0;
  playhead.eyes = eyesAskedFor(seats);
  root.querySelector(".replay-eyes select").value = playhead.eyes ?? "";
  let written;
  let timer;

  addEventListener("hashchange", () => {
    const index = frameAt(location.hash, frames);
    if (index !== null) playhead.seek(index);
  });

  // Browsers lend their clipboard only to sites with TLS. Elsewhere the address bar has the link.
  link.addEventListener("click", async () => {
    if (!navigator.clipboard) return;
    await navigator.clipboard.writeText(link.href).then(() => (link.dataset.said = words.copied), () => {});
    setTimeout(() => delete link.dataset.said, COPIED_MS);
  });

  function write() {
    timer = undefined;
    written = link.href;
    history.replaceState(history.state, "", written);
  }

  return () => {
    const { step, kind } = playhead.moment.frame;
    link.href = withOnly(location.href, "seat", playhead.eyes);
    link.hash = hashOf(playhead.index, frames);
    link.textContent = fill(words.stepOf, { step: kind === "result" ? steps : step, steps });
    keepFollowing(seats[playhead.eyes]?.entrant);
    written ??= link.href;
    if (link.href !== written) timer ??= setTimeout(write, SETTLE_MS);
  };
}
