// The projector's one button.

const button = document.querySelector(".projector-full");

button.hidden = !document.fullscreenEnabled;
button.addEventListener("click", () => document.documentElement.requestFullscreen());
