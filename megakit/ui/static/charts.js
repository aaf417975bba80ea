// Draws every [data-figure] with plotly.js, which is fetched the first time a chart is shown.

const chartSizes = new ResizeObserver((changes) => changes.forEach(({ target }) => plotChart(target)));

async function drawCharts(root, fetchAsset) {
  const charts = [...root.querySelectorAll("[data-figure]")];
  if (!charts.length) return;
  await once("plotly", async () => {
    if (window.Plotly?.react) return;
    // From a URL, the browser compiles it as it arrives and keeps the result for next time.
    const url =
      fetchAsset === assetFromServer
        ? "/assets/plotly.min.js"
        : URL.createObjectURL(new Blob([await fetchAsset("plotly.min.js")], { type: "text/javascript" }));
    await new Promise((onload, onerror) => {
      document.head.append(Object.assign(document.createElement("script"), { src: url, onload, onerror }));
    });
  });
  if (charts.some((chart) => isMap(JSON.parse(chart.dataset.figure)))) {
    await once("world", async () => {
      window.PlotlyGeoAssets ??= { topojson: {} };
      window.PlotlyGeoAssets.topojson.world_110m = JSON.parse(await fetchAsset("world_110m.json"));
    });
  }
  for (const chart of charts) {
    if (chart.drawn === chartSignature(chart)) continue;
    await new Promise((resume) => setTimeout(resume)); // numbers and taps come before charts
    if (!chart.isConnected) continue;
    plotChart(chart);
    chartSizes.observe(chart);
  }
}

const isMap = ({ data }) => data.some(({ type }) => type === "scattergeo" || type === "choropleth");

function once(name, load) {
  const loads = (window.megakitLoads ??= {});
  return (loads[name] ??= load().catch((error) => {
    delete loads[name];
    throw error;
  }));
}

const chartSignature = (chart) => `${chart.clientWidth}x${chart.clientHeight}${chart.dataset.figure}`;

function plotChart(chart) {
  if (!chart.clientWidth || chart.drawn === chartSignature(chart)) return;
  chart.drawn = chartSignature(chart);
  const { data, layout } = JSON.parse(chart.dataset.figure);
  const style = getComputedStyle(chart);
  const color = layout.template?.layout?.font?.color ?? style.color;
  const { ems = 1, across = 1 } = layout.meta ?? {};
  const size = Math.min(parseFloat(style.fontSize), chart.clientHeight / ems, chart.clientWidth / across);
  layout.font = { family: style.fontFamily, size, color, ...layout.font };
  layout.width = Math.max(10, chart.clientWidth);
  layout.height = Math.max(10, chart.clientHeight);
  const staticPlot = Boolean(chart.closest(".board"));
  window.Plotly.react(chart, data, layout, { displayModeBar: false, scrollZoom: false, staticPlot });
}

function forgetChart(chart) {
  chartSizes.unobserve(chart);
  window.Plotly.purge(chart);
}

async function assetFromServer(name) {
  const reply = await fetch(`/assets/${name}`);
  if (!reply.ok) throw new Error(`${name}: ${reply.status}`);
  return reply.text();
}
