// The felt and its caption, kept up with a playhead. Every page that shows a table has one.

import { Board } from "./board.js";
import * as cassino from "./cassino.js";
import * as crapaud from "./crapaud.js";
import * as plugin from "./plugin.js";
import { sentence } from "./sentence.js";

export const LAYOUTS = { cassino, crapaud, plugin };

export const dataOf = (root) =>
  JSON.parse(root.querySelector("script[type='application/json']").textContent);

export function mountStage(root, replay, playhead) {
  const felt = root.querySelector(".replay-felt");
  const caption = root.querySelector(".replay-caption p");
  const result = root.querySelector(".replay-result");
  const score = root.querySelector(".replay-score");
  const board = new Board(felt, replay, LAYOUTS[replay.family]);
  const draw = (motion) => {
    board.draw(playhead.moment, playhead.eyes, motion);
    felt.dispatchEvent(new Event("drawn", { bubbles: true }));
  };
  new ResizeObserver(() => felt.isConnected && draw({ duration: 0 })).observe(felt);

  return () => {
    const isOver = playhead.moment.frame.kind === "result";
    draw(playhead.motion);
    // A screen reader could not keep up with a game that plays itself.
    caption.setAttribute("aria-live", playhead.playing ? "off" : "polite");
    caption.replaceChildren(...sentence(playhead.moment.frame, replay, playhead.eyes));
    if (result) result.hidden = !isOver;
    if (score && isOver) score.open = true;
    root.dataset.frame = playhead.index;
  };
}
