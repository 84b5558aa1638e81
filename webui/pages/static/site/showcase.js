// Plays finished games one after another, asking the server for each.

import { Playhead } from "../replay/playhead.js";
import { dataOf, mountStage } from "../replay/stage.js";

const RESULT_MS = 5000;
const RETRY_MS = 4000;

const root = document.querySelector(".showcase");
const screen = root.querySelector(".showcase-screen");
const pause = root.querySelector(".showcase-pause");
let paused = matchMedia("(prefers-reduced-motion: reduce)").matches;
let turn = 0;
let playhead = null;
let timer;
let asking = false;

/** Null while there is no game to show, or no server to ask. */
async function nextGame() {
  try {
    const response = await fetch(`${root.dataset.source}?turn=${turn++}`);
    if (response.status !== 200) return null;
    return new DOMParser().parseFromString(await response.text(), "text/html").body;
  } catch {
    return null;
  }
}

async function showNext() {
  // A second game would play on unseen, and cut the first one short.
  if (asking) return;
  asking = true;
  const game = await nextGame();
  asking = false;
  if (!game) {
    timer = setTimeout(showNext, RETRY_MS);
    return;
  }
  const replay = dataOf(game);
  screen.replaceChildren(...game.children);
  playhead = new Playhead(replay);
  const update = mountStage(screen, replay, playhead);
  playhead.addEventListener("change", () => {
    update();
    clearTimeout(timer);
    if (playhead.index === playhead.lastIndex && !paused) timer = setTimeout(showNext, RESULT_MS);
  });
  playhead.seek(0);
  pause.hidden = false;
  if (!paused) playhead.toggle();
}

function labelPause() {
  pause.textContent = paused ? pause.dataset.play : pause.dataset.pause;
}

pause.addEventListener("click", () => {
  paused = !paused;
  labelPause();
  if (paused) playhead.seek(playhead.index);
  else if (playhead.index === playhead.lastIndex) showNext();
  else playhead.toggle();
});

labelPause();
showNext();
