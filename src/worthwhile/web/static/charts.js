// Draws each element that has a data-chart. Call drawCharts again after replacing some.
function drawCharts(root = document) {
  const style = getComputedStyle(document.documentElement);
  const colour = (name) => style.getPropertyValue(name).trim();
  const themed = (key, value) => (key === "color" ? colour(value) || value : value);
  for (const element of root.querySelectorAll("[data-chart]")) {
    const { data, layout } = JSON.parse(element.dataset.chart, themed);
    layout.paper_bgcolor = layout.plot_bgcolor = "rgba(0,0,0,0)";
    layout.font = { family: style.fontFamily, size: 12, color: colour("--soft") };
    layout.xaxis.gridcolor = layout.yaxis.gridcolor = colour("--line");
    element.style.height = `${layout.height}px`;
    Plotly.react(element, data, layout, { displayModeBar: false, responsive: true });
  }
}

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => drawCharts());
drawCharts();
