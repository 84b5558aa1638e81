// Making elements. A string among the children is always text, never markup.

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter((child) => child !== null));
  return made;
}

export function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Gives `picture` a name that is both spoken and shown on hover. */
export function labelled(picture, label) {
  picture.setAttribute("role", "img");
  picture.setAttribute("aria-label", label);
  picture.title = label;
  return picture;
}

/** Fills the `{name}` gaps of one of the server's words. */
export function fill(text, values) {
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
