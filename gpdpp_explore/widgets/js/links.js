// Links to the notebooks beside this one, under any base URL.
import { html } from "./dom.js";

export function notebookLink(notebook, attributes, ...children) {
  const file = `${notebook}.ipynb`;
  if (document.body.dataset.voila) {
    const theme = new URLSearchParams(location.search).get("theme");
    const query = theme ? `?${new URLSearchParams({ theme })}` : "";
    return html("a", { ...attributes, href: file + query }, ...children);
  }
  // JupyterLab's address follows the notebook in front, so a relative link finds its neighbour.
  // A new browser tab leaves unsaved edits in this one alone.
  return html("a", { ...attributes, href: file, target: "_blank" }, ...children);
}

export function linkRow(links, label = "Course") {
  const anchors = links.map(({ notebook, text }) => notebookLink(notebook, {}, text));
  return html("nav", { class: "gx-links", "aria-label": label }, ...anchors);
}
