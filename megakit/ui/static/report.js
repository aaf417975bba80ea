// Draws the charts of a saved report, which has plotly.js inside it and no maps.

drawCharts(document.body, async () => "null");

// A chart is drawn to the screen's width. With a viewBox, it can shrink to the paper's.
addEventListener("beforeprint", () => {
  for (const chart of document.querySelectorAll("[data-figure]")) {
    if (!chart.drawn) plotChart(chart);
    for (const svg of chart.querySelectorAll(".main-svg")) {
      svg.setAttribute("viewBox", `0 0 ${svg.getAttribute("width")} ${svg.getAttribute("height")}`);
    }
  }
});
addEventListener("afterprint", () => {
  for (const svg of document.querySelectorAll(".main-svg")) svg.removeAttribute("viewBox");
});
