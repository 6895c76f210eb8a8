// The page's address follows the lesson, and a link to it is made to work for someone else. See docs/links.md.

const SETTLE_MS = 250; // browsers refuse a page that rewrites its address with every frame
const LONGEST_READ = 20_000; // more than address.py takes, so that it can refuse
const LONGEST_QUERY = 5000; // a login wraps the address in others, and proxies stop at 8 kB or so

const isVoila = () => Boolean(document.body.dataset.voila);

const jupyterConfig = () => document.getElementById("jupyter-config-data");
// Whether this page wrote the address itself, as against a link that somebody followed.
const isOwn = (url) => history.state?.gpdppLink === linkIn(url);

export class Address {
  #shown = null;
  #timer = null;

  constructor(site, onLink, isHeld) {
    this.site = site;
    this.isHeld = isHeld;
    this.listener = ({ oldURL, newURL }) => {
      const url = new URL(newURL);
      // Back can lead from a link to the bare address, which stands for the lesson's opening.
      const isBare = !url.hash && linkIn(new URL(oldURL));
      if (!this.#names(url) || !(linkIn(url) || isBare)) return;
      clearTimeout(this.#timer);
      if (this.#names(location)) history.replaceState(history.state, "", url); // it may have been written over since
      onLink(linkIn(url), isOwn(url));
    };
    addEventListener("hashchange", this.listener);
  }

  // JupyterLab has tidied the address by the time that a cell runs, so there the first one counts too, once.
  get opening() {
    const first = !isVoila() && !window.gpdppOpened && new URL(performance.getEntriesByType("navigation")[0].name);
    const url = [location, first].find((url) => url && this.#names(url) && linkIn(url));
    window.gpdppOpened ||= Boolean(url);
    return url ? { link: linkIn(url), is_own: isOwn(url) } : {};
  }

  follow(link) {
    this.#shown = link;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.write(), SETTLE_MS);
  }

  write() {
    if (!this.#shown || this.isHeld() || !this.#names(location)) return;
    const url = new URL(location);
    url.searchParams.delete("link");
    url.hash = this.#shown.is_opening ? "" : this.#shown.text;
    history.replaceState({ ...history.state, gpdppLink: linkIn(url) }, "", url);
  }

  // Only a Jupyter server has a page for a link to lead to.
  get canBeShared() {
    return Boolean(this.site.notebook && jupyterConfig());
  }

  get text() {
    return this.#shown.text;
  }

  get leftOut() {
    return this.#shown.left_out;
  }

  // Built from its parts, so that no token can come along. It always leads to the finished page, which needs no Run.
  get forOthers() {
    const { binder, hub, notebook } = this.site;
    const { text } = this;
    const { baseUrl } = JSON.parse(jupyterConfig().textContent);
    const folder = location.pathname.slice(baseUrl.length).match(/^(?:voila\/render|notebooks|.*?\/tree)\/(.*\/)?/)?.[1] ?? "";
    const path = `voila/render/${folder}${notebook}.ipynb`;
    if (binder) return `${binder}?${new URLSearchParams({ urlpath: `${path}#${text}` })}`;
    if (!hub) return `${location.origin}${baseUrl}${path}#${text}`;
    // A login keeps the query, but drops the fragment.
    const query = `?${new URLSearchParams({ link: text })}`;
    return new URL(`${hub}user-redirect/${path}${query.length > LONGEST_QUERY ? `#${text}` : query}`, location).href;
  }

  close() {
    clearTimeout(this.#timer);
    removeEventListener("hashchange", this.listener);
  }

  #names({ pathname }) {
    return pathname.endsWith(`/${this.site.notebook}.ipynb`);
  }
}

// In JupyterLab a fragment may also be a heading's.
function linkIn({ hash, search }) {
  const fragment = isVoila() || hash.startsWith("#v=") ? hash.slice(1) : "";
  return (fragment || new URLSearchParams(search).get("link") || "").slice(0, LONGEST_READ);
}
