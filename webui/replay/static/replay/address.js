// The link to a move: `#step-12`, or `#result`. `?seat=1` looks through that seat's eyes.

import { fill } from "./dom.js";

/** Safari refuses to rewrite the address more than a few times a second. */
const SETTLE_MS = 350;

function frameAt(hash, frames) {
  if (hash === "#result") return frames.length - 1;
  const [, step] = /^#step-(\d+)$/.exec(hash) ?? [];
  if (step === undefined) return null;
  const index = frames.findIndex((frame) => frame.step >= Number(step));
  return index < 0 ? frames.length - 1 : index;
}

export function mountAddress(root, { frames, seats, words }, playhead) {
  const link = root.querySelector(".replay-link");
  const steps = Math.max(...frames.slice(-2).map((frame) => frame.step));
  playhead.index = frameAt(location.hash, frames) ?? 0;
  const asked = new URLSearchParams(location.search).get("seat") ?? "";
  if (/^\d$/.test(asked) && seats[asked]) playhead.eyes = Number(asked);
  root.querySelector(".replay-eyes select").value = playhead.eyes ?? "";
  let written = playhead.index;
  let timer;

  addEventListener("hashchange", () => {
    const index = frameAt(location.hash, frames);
    if (index !== null) playhead.seek(index);
  });

  return () => {
    const { step, kind } = playhead.moment.frame;
    link.hash = kind === "result" ? "result" : `step-${step}`;
    link.textContent = fill(words.stepOf, { step: kind === "result" ? steps : step, steps });
    clearTimeout(timer);
    if (playhead.playing || playhead.index === written) return;
    timer = setTimeout(() => {
      written = playhead.index;
      history.replaceState(history.state, "", link.hash);
    }, SETTLE_MS);
  };
}
