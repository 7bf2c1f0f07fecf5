// ECharts schedules repaints, which a chart that is drawn once does not need.
function setTimeout() {}
function clearTimeout() {}

function drawSvg(optionJson, width, height) {
    var chart = echarts.init(null, null, {renderer: 'svg', ssr: true, width: width, height: height});
    try {
        chart.setOption(JSON.parse(optionJson));
        // This version of ECharts writes text into the SVG unescaped. Escaping it in the option would spoil the
        // layout, so it is done to the pieces of text that are about to be written.
        chart.getZr().storage.getDisplayList(true).forEach(function (element) {
            if (element.type === 'tspan') {
                element.style.text = String(element.style.text)
                    .replace(/&/g, '&amp;')
                    .replace(/</g, '&lt;')
                    .replace(/>/g, '&gt;');
            }
        });
        // Many converters ignore dominant-baseline, and all of them know dy.
        return chart.renderToSVGString().replace(/<text dominant-baseline="central"/g, '<text dy="0.35em"');
    } finally {
        chart.dispose();
    }
}
