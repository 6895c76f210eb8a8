// The table or text that a student has given the lesson. No link holds it, so the page keeps it for a new kernel.
import { uniqueName } from "./dom.js";

const SHELF = "gpdpp-explore";

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

async function onShelf(action) {
  const opening = indexedDB.open(SHELF);
  opening.onupgradeneeded = () => opening.result.createObjectStore(SHELF);
  const transaction = (await settled(opening)).transaction(SHELF, "readwrite");
  const request = action(transaction.objectStore(SHELF));
  await settled(transaction);
  return request.result;
}

export class OwnData {
  #files = new Map(); // Undo can bring back any of them

  constructor(page) {
    this.page = page;
  }

  remember(file) {
    const ticket = uniqueName();
    this.#files.set(ticket, file);
    return ticket;
  }

  // Only for the moment of a reload, and only in this browser.
  async putAside() {
    const data = this.inUse;
    if (!data) return;
    const file = new File([await data.file.arrayBuffer()], data.file.name);
    await onShelf((shelf) => shelf.put({ ...data, file }, (sessionStorage[SHELF] = uniqueName())));
  }

  async takeBack() {
    const key = sessionStorage[SHELF];
    if (!key) return;
    delete sessionStorage[SHELF];
    const data = await onShelf((shelf) => shelf.get(key));
    await onShelf((shelf) => shelf.delete(key));
    await this.sendAgain(data);
  }

  // The menus pick the table's columns, so they can only be set once it has been read.
  async sendAgain(data) {
    if (!data) return;
    const { page } = this;
    await page.whenIdle();
    await page.controls.find(data.word).transmit(data.file);
    for (const { word, value } of data.menus) {
      await page.whenIdle();
      if (value && page.controls.find(word)?.control.value !== value) page.operate(word, value);
    }
  }

  get inUse() {
    const { controls } = this.page;
    const upload = controls.ofKind("Upload").find(({ value }) => this.#files.has(value));
    return upload && { word: upload.word, file: this.#files.get(upload.value), menus: controls.ofKind("Menu") };
  }
}
