// Deadlines, in the reader's own time zone.

const format = new Intl.DateTimeFormat(document.documentElement.lang.replace(/^en$/, "en-GB"), {
  weekday: "short", day: "numeric", month: "long", year: "numeric",
  hour: "2-digit", minute: "2-digit", second: "2-digit", timeZoneName: "short",
});

function localise() {
  for (const time of document.querySelectorAll("time[datetime]:not([title])")) {
    time.title = time.textContent;
    time.textContent = format.format(new Date(time.dateTime));
  }
}

localise();
document.addEventListener("htmx:afterSwap", localise);
