// The review under the form is always that of the ZIP which is chosen, or says why there is none.

const form = document.getElementById("submissions");

function show(text) {
  const notice = Object.assign(document.createElement("p"), { className: "notice error", textContent: text });
  document.getElementById("review").replaceChildren(...(text ? [notice] : []));
}

form.file.addEventListener("change", () => {
  const isTooLarge = form.file.files[0]?.size > Number(form.dataset.mostBytes);
  form.file.setCustomValidity(isTooLarge ? form.dataset.tooLarge : "");
  show(form.file.validationMessage);
});
// live.js skips an answer that it has seen before, but this review may have been cleared since.
form.addEventListener("htmx:beforeSwap", (event) => event.stopPropagation());
for (const failure of ["htmx:responseError", "htmx:sendError"]) {
  form.addEventListener(failure, () => show(form.dataset.failed));
}
