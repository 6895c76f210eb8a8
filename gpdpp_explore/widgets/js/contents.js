// The course's cards, and rows of links.
import { html, patch, svg } from "./dom.js";
import { linkRow, notebookLink } from "./links.js";
import { paint, rangesOf, Scale } from "./marks.js";
import { followTheme } from "./theme.js";
import { unpack } from "./wire.js";

const [WIDTH, HEIGHT] = [400, 200];

function card({ notebook, title, summary, picture }) {
  const scale = new Scale(...rangesOf(picture, WIDTH, HEIGHT), WIDTH, HEIGHT);
  const marks = paint(picture.marks.filter(({ kind }) => kind !== "Texts"), scale);
  const image = patch(svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" }), marks);
  return notebookLink(notebook, { class: "gx-card" }, image, html("strong", {}, title), html("span", {}, summary));
}

function render({ model, el }) {
  const cards = unpack(model.get("cards"), model.get("arrays"));
  const sections = [...new Set(cards.map(({ part }) => part))].map((name) => {
    const members = cards.filter(({ part }) => part === name).map(card);
    const style = `--gx-cards: ${members.length}`;
    return html("section", { style }, html("h2", {}, name), html("div", { class: "gx-cards" }, ...members));
  });
  const links = model.get("links");
  const element = html("div", { class: "gx gx-contents" }, ...sections, links.length > 0 && linkRow(links, "Where next"));
  const theme = followTheme(element);
  el.append(element);
  return () => theme.disconnect();
}

export default { render };
