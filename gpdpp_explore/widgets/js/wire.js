// The browser's end of wire.py, and the conversation with the kernel.
import { save, uniqueName } from "./dom.js";

const ARRAY_TYPES = { float64: Float64Array, int8: Int8Array };

// A matrix arrives as a list of its rows.
export function unpack(text, view) {
  const revive = (value) => {
    if (value === null || typeof value !== "object") return value;
    if (!value.dtype) {
      for (const key of Object.keys(value)) value[key] = revive(value[key]);
      return value;
    }
    const [start, end] = value.bytes.map((offset) => view.byteOffset + offset);
    const flat = new ARRAY_TYPES[value.dtype](view.buffer.slice(start, end));
    const [rows, columns] = value.shape;
    if (columns === undefined) return flat;
    return Array.from({ length: rows }, (_, row) => flat.subarray(row * columns, (row + 1) * columns));
  };
  return revive(JSON.parse(text));
}

// anywidget drops every message for a model whose script took two seconds to load, as it can on a busy laptop.
// So they go straight to the widget class that it extends.
export async function listeningModel(manager, id) {
  const model = await manager.get_model(id);
  model.comm?.on_msg(Object.getPrototypeOf(model.constructor).prototype._handle_comm_msg.bind(model));
  return model;
}

// One message is in flight at a time. While it is, a newer value replaces an older one of the same stream.
export class Channel {
  #name = uniqueName();
  #waiting = [];
  #inFlight = null;
  #sentAt = 0;

  constructor(model, opening, onParts) {
    this.receive = (message, buffers) => {
      if (message.download && message.for === this.#name) save(message.download, new Blob(buffers));
      if (!message.parts) return;
      if (message.answers === this.#name) {
        // Send first, so that the kernel works while the browser paints.
        this.#inFlight.forEach(({ onAnswer }) => onAnswer?.());
        this.#inFlight = null;
        this.#flush();
      }
      onParts(Object.fromEntries(message.parts.map(([name, text], i) => [name, unpack(text, buffers[i])])));
    };
    this.attach(model, opening);
  }

  // A kernel that no page has seen yet opens `opening.link`.
  attach(model, opening) {
    this.close();
    this.model = model;
    model.on("msg:custom", this.receive);
    this.resume(opening);
  }

  // After a break nobody knows what arrived. A value can safely be sent twice, but a click cannot.
  resume(opening) {
    this.#name = uniqueName();
    this.#post((this.#inFlight ?? []).filter(({ stream, onAnswer }) => stream || onAnswer), { want: "everything", ...opening });
  }

  send(event, stream, onAnswer) {
    if (stream && this.#waiting.at(-1)?.stream === stream) this.#waiting.pop();
    this.#waiting.push({ event, stream, onAnswer });
    this.#flush();
  }

  // Whether the kernel has yet to answer some event of this stream.
  isPending(stream) {
    return [...this.#waiting, ...(this.#inFlight ?? [])].some((entry) => entry.stream === stream);
  }

  get waitedMs() {
    return this.#inFlight ? performance.now() - this.#sentAt : 0;
  }

  close() {
    this.model?.off("msg:custom", this.receive);
  }

  #flush() {
    if (!this.#inFlight && this.#waiting.length) this.#post(this.#waiting.splice(0));
  }

  #post(entries, more) {
    this.#inFlight = entries;
    this.#sentAt = performance.now();
    this.model.send({ sender: this.#name, events: entries.map((entry) => entry.event), ...more });
  }
}

// plotly.js is 4.7 MB, so a page gets it once: as a file if the course's Voilà page has asked for it
// already, and otherwise from the kernel.
export async function loadPlotly(model) {
  await window.gpdppPlotlyFile;
  if (!window.Plotly) await (window.gpdppPlotlyMessage ??= plotlyFromKernel(model));
  return window.Plotly;
}

function plotlyFromKernel(model) {
  return new Promise((resolve) => {
    model.on("msg:custom", function receive(message, buffers) {
      if (!message.plotly) return;
      model.off("msg:custom", receive);
      const url = URL.createObjectURL(new Blob(buffers, { type: "text/javascript" }));
      resolve(import(url).finally(() => URL.revokeObjectURL(url)));
    });
    model.send({ want: "plotly" });
  });
}
