// An element with `data-poll` fetches the page, or its `data-poll-from`, every so many seconds, and
// renews each part that has `data-live` and has changed.
// That must not take the reader's focus, scrolling or typing.

const controlsOf = (part) => [...part.querySelectorAll("a, button, summary, [tabindex]")];
const scrollersOf = (part) => [part, ...part.querySelectorAll(".scroll")];
const partsOf = (page) => [...page.querySelectorAll("[data-live]")];
/** The token against forgery is masked afresh in every page. */
const markupOf = (part) => part.outerHTML.replaceAll(/csrfmiddlewaretoken" value="\w+/g, "");

const lastSeen = new Map(partsOf(document).map((part) => [part.id, markupOf(part)]));

function isBeingFilledIn(part) {
  const fields = [...part.querySelectorAll("input:not([type=hidden]), select, textarea")];
  const isChanged = (field) => field.matches("input, textarea") && field.value !== field.defaultValue;
  return fields.some((field) => field === document.activeElement || isChanged(field));
}

function renew(part, fresh) {
  const { activeElement } = document;
  const focus = controlsOf(part).indexOf(activeElement);
  const scrolls = scrollersOf(part).map(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop]);
  const opened = [...part.querySelectorAll("details[open] > summary")].map((each) => each.textContent);
  part.replaceWith(fresh);
  for (const summary of fresh.querySelectorAll("details > summary")) {
    summary.parentElement.open ||= opened.includes(summary.textContent);
  }
  scrollersOf(fresh).forEach((scroller, i) => scroller.scrollTo(...(scrolls[i] ?? [0, 0])));
  if (focus < 0) return;
  const controls = controlsOf(fresh);
  const same = [controls[focus], ...controls].find((control) => control?.href === activeElement.href);
  (same ?? controls[focus])?.focus({ preventScroll: true });
}

/** By the id of the element that asked. */
const lastVersions = new Map();

/** Resolves to the same element as it is now, which says whether to go on. */
async function poll(source) {
  // The browser asks whether its copy is still good, and mostly it is.
  const response = await fetch(source.dataset.pollFrom ?? location.href, { cache: "no-cache", headers: { "Arena-Poll": "1" } });
  const version = response.headers.get("ETag");
  if (!response.ok || response.redirected || (version && version === lastVersions.get(source.id))) return source;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const wrapper of page.querySelectorAll("template[data-elsewhere]")) page.body.append(wrapper.content);
  const nextSource = page.querySelector(`#${source.id}[data-poll]`);
  let isWhole = true;
  for (const fresh of partsOf(page)) {
    const [part, markup] = [document.getElementById(fresh.id), markupOf(fresh)];
    if (!part || markup === lastSeen.get(fresh.id)) continue;
    if (isBeingFilledIn(part)) {
      isWhole = false;
    } else {
      lastSeen.set(fresh.id, markup);
      renew(part, document.adoptNode(fresh));
    }
  }
  lastVersions.set(source.id, isWhole && version);
  return nextSource;
}

async function keepPolling(first) {
  let took = 0;
  for (let source = first; source; ) {
    // A site that is slow to answer is asked less often, and never in step with the whole room.
    const wait = Math.max(1000 * source.dataset.poll, Math.min(5 * took, 15_000)) * (0.85 + 0.3 * Math.random());
    await new Promise((resolve) => setTimeout(resolve, wait));
    const started = performance.now();
    if (!document.hidden) source = await poll(source).catch(() => source);
    took = performance.now() - started;
  }
}

document.querySelectorAll("[data-poll]").forEach(keepPolling);
