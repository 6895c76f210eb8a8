// Plotly draws the axes and handles zooming. It is told the exact margins and ranges, so the marks can be
// painted over it at any rate while it lays out again only when the axes themselves change.

const CONFIG = {
  displayModeBar: false,
  doubleClick: false,
  showTips: false,
  showAxisDragHandles: false,
  typesetMath: false,
};

const [MS_A_YEAR, MS_AT_2000] = [365.25 * 864e5, Date.UTC(2000, 0, 1)];
const toDate = (years) => new Date(MS_AT_2000 + (years - 2000) * MS_A_YEAR).toISOString();
const toYears = (date) => 2000 + (Date.parse(`${date.replace(" ", "T")}Z`) - MS_AT_2000) / MS_A_YEAR;

const LETTER_PIXELS = 9.5;

// The height that named ticks need once they are too close to lie flat; zero while they can.
function uprightTicks(ticks, width) {
  const longest = LETTER_PIXELS * Math.max(0, ...ticks.map((tick) => tick.length));
  return longest * ticks.length > width ? longest : 0;
}

// Plotly's own choice crowds a log axis with labels.
function logTicks([low, high]) {
  if (high - low < 1) return {};
  const decades = Array.from({ length: Math.ceil(high - low) + 1 }, (_, i) => Math.floor(low) + i);
  if (high - low > 3.5) return { dtick: Math.ceil((high - low) / 6) };
  const tickvals = decades.flatMap((decade) => [1, 3].map((digit) => Number(`${digit}e${decade}`)));
  return { tickvals, ticktext: tickvals.map((tick) => tick.toLocaleString("en", { maximumSignificantDigits: 1 })) };
}

// About how long an axis's labels get. Plotly writes extreme ones as 1.2×10¹³.
function tickLetters({ low, high, scale }) {
  if (scale !== "linear") return scale === "log" ? 6 : 0;
  const [first, last] = [Math.max(Math.abs(low), Math.abs(high)), Math.abs(high - low) / 4].map((size) =>
    Math.floor(Math.log10(size)),
  );
  if (Math.abs(first) > 3) return first - last + 7;
  return Math.max(first, 0) + 1 + (last < 0 ? 1 - last : 0);
}

export const hasHeatmap = (figure) => figure.marks.some((mark) => mark.kind === "Heatmap");

export function marginsOf(figure, outerWidth) {
  const { x, y } = figure;
  const [l, r] = [y.title ? Math.max(54, 22 + 8 * tickLetters(y)) : 4, hasHeatmap(figure) ? 58 : x.title ? 14 : 8]; // room for a colour bar
  const line = x.scale === "date" && x.high - x.low < 1 ? 32 : 15; // Plotly puts the year under a day
  return { l, r, t: 6, b: x.title ? 28 + Math.max(line, uprightTicks(x.ticks, outerWidth - l - r)) : 4 };
}

export class Axes {
  #drawn = "";
  #ranges = [];

  constructor(element, plotly, onZoom) {
    Object.assign(this, { element, plotly, onZoom });
  }

  async draw(figure, scale, margin, zoomable) {
    const style = getComputedStyle(this.element);
    const colour = (name) => style.getPropertyValue(`--gx-${name}`).trim();
    const isRuled = !hasHeatmap(figure);
    const axis = ({ title, ticks, step, scale: type }, range) => ({
      type,
      range: type === "date" ? range.map(toDate) : [...range],
      visible: Boolean(title),
      title: { text: escapeForPlotly(title), standoff: 6, font: { size: 14 } },
      gridcolor: colour("grid"),
      zerolinecolor: colour("line"),
      zeroline: isRuled && !ticks.length,
      showgrid: isRuled && !ticks.length,
      dtick: step ?? undefined,
      automargin: false,
      exponentformat: "power",
      separatethousands: false,
      ticklabelstandoff: 3,
      tickangle: uprightTicks(ticks, scale.width) ? -90 : 0,
      ...(type === "log" && logTicks(range)),
      ...(ticks.length && { tickvals: ticks.map((_, i) => i), ticktext: ticks.map(escapeForPlotly) }),
    });
    const layout = {
      width: scale.width + margin.l + margin.r,
      height: scale.height + margin.t + margin.b,
      margin,
      separators: ".", // no comma in the year 2001.5
      xaxis: axis(figure.x, scale.xRange),
      yaxis: axis(figure.y, scale.yRange),
      font: { family: style.fontFamily, size: 13, color: colour("soft") },
      paper_bgcolor: "transparent",
      plot_bgcolor: "transparent",
      hovermode: false,
      dragmode: zoomable && "zoom",
    };
    const wanted = JSON.stringify(layout);
    if (wanted === this.#drawn) return;
    const isFirst = !this.#drawn;
    this.#drawn = wanted;
    this.#ranges = [scale.xRange, scale.yRange];
    await (await this.plotly).react(this.element, [], layout, CONFIG);
    if (isFirst) this.element.on("plotly_relayout", () => this.#zoomed());
  }

  async close() {
    (await this.plotly).purge(this.element);
  }

  #zoomed() {
    const { xaxis, yaxis } = this.element.layout;
    const ranges = [xaxis, yaxis].map(({ type, range }) => (type === "date" ? range.map(toYears) : [...range]));
    // Plotly also reports a double-click or a tap, which leave the ranges as they were.
    const isMoved = (range, i) => range.some((end, j) => Math.abs(end - this.#ranges[i][j]) > 1e-4 * Math.abs(range[1] - range[0]));
    if (ranges.some(isMoved)) this.onZoom(ranges);
  }
}

// Plotly reads tags in its texts.
const escapeForPlotly = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
