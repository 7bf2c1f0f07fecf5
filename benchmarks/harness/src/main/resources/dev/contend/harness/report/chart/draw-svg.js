// ECharts schedules repaints, which a chart that is drawn once does not need.
function setTimeout() {}
function clearTimeout() {}

function drawSvg(optionJson, title, caption, width) {
    return ContendChart.svg({option: JSON.parse(optionJson), title: String(title), caption: String(caption), width: width});
}
