// Drawing the engine's Vega-Lite specifications, in the page's colours and width.

import { download, h } from "./dom.js";

// These need neither eval nor inline style, which the page's policy forbids.
const OPTIONS = { ast: true, actions: false, tooltip: false, defaultStyle: false };
const GAP = 40;
const DARK = matchMedia("(prefers-color-scheme: dark)");
const FIRST_COLOUR = "#0072B2"; // The engine's. The page's accent takes its place.

async function embed(element, spec, renderer) {
  await import(new URL("page/charts.js", document.baseURI).href);
  return /** @type {any} */ (globalThis).vegaEmbed(element, spec, { ...OPTIONS, renderer });
}

/** Vega does not wrap titles. */
const wrapped = (text, letters) =>
  text.match(new RegExp(`\\S.{0,${letters}}(?=\\s|$)|\\S+`, "g")) ?? [];

/** Gives an axis of whole numbers only whole ticks. Vega would put some at 20.5. */
function withWholeTicks(spec, values, width) {
  for (const layer of spec.layer ?? []) withWholeTicks(layer, values, width);
  for (const [channel, encoding] of Object.entries(spec.encoding ?? {})) {
    if (!["x", "y"].includes(channel) || encoding.type !== "quantitative" || !encoding.axis)
      continue;
    const numbers = values.map((row) => row[encoding.field]);
    if (
      encoding.axis.format?.endsWith("%") ||
      encoding.axis.values ||
      !numbers.every(Number.isInteger)
    )
      continue;
    const least = encoding.scale?.zero === false ? Math.min(...numbers) : Math.min(0, ...numbers);
    const span = Math.max(...numbers) - least;
    if (span > 100) continue;
    const most = channel === "x" ? width / 40 : 6;
    const step = [1, 2, 5, 10, 20].find((each) => span / each <= most) ?? 25;
    const all = Array.from({ length: span + 1 }, (_, at) => least + at);
    Object.assign(encoding.axis, { values: all.filter((each) => each % step === 0), format: "d" });
  }
  return spec;
}

function themed(original, width, isBare) {
  const style = getComputedStyle(document.body);
  const [ink, soft, line, accent] = ["--ink", "--soft", "--line", "--chart"].map((name) =>
    style.getPropertyValue(name),
  );
  const recolour = (key, value) => {
    if (key === "labelLimit") return Math.min(value, width * 0.42);
    return value === FIRST_COLOUR ? accent : value;
  };
  const spec = withWholeTicks(
    JSON.parse(JSON.stringify(original), recolour),
    original.data?.values ?? [],
    width,
  );
  const { config, title } = spec;
  const text = { labelColor: soft, titleColor: soft };
  const subtitle = title.subtitle.flatMap((each) => wrapped(each, Math.floor(width / 6.5)));
  const isTall = spec.height === 240;
  return {
    ...spec,
    width,
    height: isBare && isTall ? 150 : spec.height,
    background: null,
    autosize: { type: "fit-x", contains: "padding" },
    title: isBare
      ? undefined
      : { ...title, text: wrapped(title.text, Math.floor(width / 9)), subtitle },
    config: {
      ...config,
      font: style.fontFamily,
      rule: { color: ink },
      bar: { cornerRadiusEnd: 3 },
      scale: { bandPaddingInner: 0.22 },
      title: { ...config.title, color: ink, subtitleColor: soft, fontSize: 14 },
      axis: {
        ...config.axis,
        ...text,
        gridColor: line,
        domain: false,
        ticks: false,
        labelPadding: 6,
        labelSeparation: 6,
      },
      legend: { ...config.legend, ...text, columns: width < 420 ? 1 : config.legend.columns },
    },
  };
}

/** Draws its `spec`, and again whenever its width or the colour scheme changes. */
class Chart extends HTMLElement {
  #spec;
  #width = 0;
  #turn = 0;
  #finalize = () => {};
  #redraw = () => this.#draw();
  #observer = new ResizeObserver(() => this.clientWidth === this.#width || this.#draw());

  get spec() {
    return this.#spec;
  }

  set spec(spec) {
    this.#spec = spec;
    if (this.#width) this.#draw();
  }

  connectedCallback() {
    this.#observer.observe(this);
    DARK.addEventListener("change", this.#redraw);
  }

  disconnectedCallback() {
    this.#observer.disconnect();
    DARK.removeEventListener("change", this.#redraw);
    this.#finalize();
  }

  // The old picture stays until the new one is whole, so that the page does not jump.
  async #draw() {
    this.#width = this.clientWidth;
    this.#turn += 1;
    const turn = this.#turn;
    if (!this.#width) return;
    const frame = document.createElement("div");
    const spec = themed(this.#spec, this.#width, this.hasAttribute("bare"));
    const drawn = await embed(frame, spec, "svg").catch((error) => {
      frame.textContent = `The chart could not be drawn: ${error.message}`;
      return { finalize() {} };
    });
    if (turn !== this.#turn) return drawn.finalize();
    this.#finalize();
    this.#finalize = drawn.finalize;
    this.replaceChildren(frame);
  }
}

customElements.define("odds-chart", Chart);

/** A `bare` chart is small, and has no title. */
export const chart = (spec, bare = false) => h("odds-chart.chart", { bare, spec });

/** The charts that say more than their headline does, which a lone bar does not. */
export const telling = (specs) => specs.filter(({ data }) => data.values.length > 1);

export async function downloadCharts(name, specs) {
  const images = [];
  for (const spec of specs) {
    const whole = withWholeTicks(structuredClone(spec), spec.data.values, spec.width);
    const { view, finalize } = await embed(document.createElement("div"), whole, "none");
    images.push(await view.toCanvas(2));
    finalize();
  }
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(...images.map((image) => image.width)) + 2 * GAP;
  canvas.height = images.reduce((height, image) => height + image.height + GAP, GAP);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = "#fff";
  context.fillRect(0, 0, canvas.width, canvas.height);
  let top = GAP;
  for (const image of images) {
    context.drawImage(image, GAP, top);
    top += image.height + GAP;
  }
  canvas.toBlob((blob) => download(name, blob));
}
