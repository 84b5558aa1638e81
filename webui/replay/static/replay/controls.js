// The buttons, the keys and the two menus.

const isHighlight = (frame) => frame.highlight;
const isChapter = (frame) => frame.chapter;

const ACTIONS = {
  first: (playhead) => playhead.seek(0),
  previous: (playhead) => playhead.step(-1),
  toggle: (playhead) => playhead.toggle(),
  next: (playhead) => playhead.step(1),
  last: (playhead) => playhead.seek(playhead.lastIndex),
  highlight: (playhead) => playhead.jump(1, isHighlight),
  previousChapter: (playhead) => playhead.jump(-1, isChapter),
  nextChapter: (playhead) => playhead.jump(1, isChapter),
};

const KEYS = {
  Home: "first",
  ArrowLeft: "previous",
  " ": "toggle",
  k: "toggle",
  ArrowRight: "next",
  End: "last",
  n: "highlight",
  "[": "previousChapter",
  "]": "nextChapter",
};

/** Whether the focused element, or the browser, has its own use for this key. */
function isTaken(event, root) {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return true;
  if (target !== document.body && !root.contains(target)) return true;
  if (target.matches("select, .replay-score-scroll")) return true;
  return key === " " && target.matches("button, summary");
}

export function mountControls(root, { words }, playhead) {
  const buttons = {};
  for (const button of root.querySelectorAll("[data-action]")) {
    buttons[button.dataset.action] = button;
    button.addEventListener("click", () => ACTIONS[button.dataset.action](playhead));
  }
  root.querySelector(".replay-speed").addEventListener("change", ({ target }) => {
    playhead.speed = Number(target.value);
  });
  root.querySelector(".replay-eyes select").addEventListener("change", ({ target }) => {
    playhead.lookThrough(target.value === "" ? null : Number(target.value));
  });
  document.addEventListener("keydown", (event) => {
    const action = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
    if (!action || !root.isConnected || isTaken(event, root)) return;
    event.preventDefault();
    ACTIONS[action](playhead);
  });

  return () => {
    root.classList.toggle("replay-playing", playhead.playing);
    buttons.toggle.setAttribute("aria-label", playhead.playing ? words.pause : words.play);
    // Not `disabled`, which would drop the keyboard's focus.
    buttons.highlight.setAttribute("aria-disabled", playhead.find(1, isHighlight) < 0);
  };
}
