// Drawing the server's Vega-Lite specifications, in the page's colours and width.

import { download } from "./dom.js";

const OPTIONS = { ast: true, actions: false, tooltip: false, defaultStyle: false }; // No eval, no inline style.
const GAP = 40;

async function embed(element, spec, renderer) {
  await import("../page/charts.js");
  return window.vegaEmbed(element, spec, { ...OPTIONS, renderer });
}

// Vega does not wrap titles.
function wrapped(text, letters) {
  return text.match(new RegExp(`\\S.{0,${letters}}(?=\\s|$)|\\S+`, "g")) ?? [];
}

function themed(spec, width) {
  const style = getComputedStyle(document.body);
  const [ink, soft, line] = ["--ink", "--soft", "--line"].map((name) => style.getPropertyValue(name));
  const { config, title } = spec;
  const text = { labelColor: soft, titleColor: soft };
  return {
    ...spec,
    width,
    background: null,
    autosize: { type: "fit-x", contains: "padding" },
    title: {
      ...title,
      text: wrapped(title.text, Math.floor(width / 9)),
      subtitle: title.subtitle.flatMap((each) => wrapped(each, Math.floor(width / 6.5))),
    },
    config: {
      ...config,
      font: style.fontFamily,
      rule: { color: ink },
      title: { ...config.title, color: ink, subtitleColor: soft },
      axis: { ...config.axis, ...text, gridColor: line, domainColor: soft, tickColor: soft },
      legend: { ...config.legend, ...text, columns: width < 420 ? 2 : config.legend.columns },
    },
  };
}

export async function drawChart(element, spec, width) {
  const { finalize } = await embed(element, themed(spec, width), "svg");
  return finalize;
}

export async function downloadCharts(name, specs) {
  const images = [];
  for (const spec of specs) {
    const { view, finalize } = await embed(document.createElement("div"), spec, "none");
    images.push(await view.toCanvas(2));
    finalize();
  }
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(...images.map((image) => image.width)) + 2 * GAP;
  canvas.height = images.reduce((height, image) => height + image.height + GAP, GAP);
  const context = canvas.getContext("2d");
  context.fillStyle = "#fff";
  context.fillRect(0, 0, canvas.width, canvas.height);
  images.reduce((top, image) => (context.drawImage(image, GAP, top), top + image.height + GAP), GAP);
  canvas.toBlob((blob) => download(name, blob));
}
