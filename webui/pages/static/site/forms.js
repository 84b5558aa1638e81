// What every form does: it asks before it destroys anything, acts once, and loses nothing typed.

const BUSY_MS = 10_000;
const KEPT = "typed";

const typedIn = (form) =>
  [...form.elements].filter((field) => field.name && field.matches("textarea, select, input:not([type=hidden], [type=password], [type=file], [type=checkbox], [type=radio])"));

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || form.method !== "post") return;
  const question = submitter?.dataset.confirm ?? form.dataset.confirm;
  if (form.hasAttribute("aria-busy") || (question && !confirm(question))) {
    event.preventDefault();
    return;
  }
  form.setAttribute("aria-busy", true);
  // A form that downloads a file never leaves its page.
  setTimeout(() => form.removeAttribute("aria-busy"), BUSY_MS);
  const values = typedIn(form).map(({ name, value }) => [name, value]);
  sessionStorage.setItem(KEPT, JSON.stringify({ action: form.getAttribute("action"), values }));
});

addEventListener("pageshow", () => {
  for (const form of document.forms) form.removeAttribute("aria-busy");
});

/** A form with an `action` of its own comes back empty from a refusal. */
function restore({ action, values }) {
  const form = [...document.forms].find((each) => action && each.getAttribute("action") === action);
  for (const [name, value] of form ? values : []) {
    const field = typedIn(form).find((each) => each.name === name);
    if (field) field.value = value;
  }
  form?.closest("details")?.setAttribute("open", "");
}

const kept = JSON.parse(sessionStorage.getItem(KEPT));
sessionStorage.removeItem(KEPT);
const refusal = kept && document.querySelector(".errorlist, .notice.error[role]");
if (refusal) restore(kept);
(refusal ?? document.querySelector("[data-in-view]"))?.scrollIntoView({ block: "center" });
