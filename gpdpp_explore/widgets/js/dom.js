// Small helpers for building elements. Children that are strings become text, never markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.filter((child) => child || child === 0));
  return node;
}

export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

// Writing the same text again would still cost a layout.
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// "σ_y" gets a subscript.
export function subscripted(text) {
  return text.split(/_(\w)/).map((piece, i) => (i % 2 ? html("sub", {}, piece) : piece));
}

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

// Three significant digits, but never fewer than the whole part has.
export const brief = (value) => String(Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3)));

export const uniqueName = () => `gx${Math.random().toString(36).slice(2)}`;
