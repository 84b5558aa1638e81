// The link to a moment: `#step-12`, `#step-12-1` for a deal or a verdict that follows that move,
// `#before-13` for the position in which step 13 was chosen, or `#result`.
// `?seat=1` looks through that seat's eyes.

import { fill } from "./dom.js";

/** Safari refuses to rewrite the address more than a few times a second. */
const SETTLE_MS = 350;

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
    link.hash = hashOf(playhead.index, frames);
    link.textContent = fill(words.stepOf, { step: kind === "result" ? steps : step, steps });
    clearTimeout(timer);
    if (playhead.playing || playhead.index === written) return;
    timer = setTimeout(() => {
      written = playhead.index;
      history.replaceState(history.state, "", link.hash);
    }, SETTLE_MS);
  };
}
