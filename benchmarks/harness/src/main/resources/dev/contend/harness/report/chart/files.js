// A chart as an SVG or a PNG file.

function svg(chart) {
    const fitted = fit(chart, chart.width, {}, true);
    const drawn = echarts.init(null, null, {renderer: 'svg', ssr: true, width: chart.width, height: fitted.height});
    try {
        drawn.setOption(fitted.option);
        // This version of ECharts writes text into the SVG unescaped. Escaping it in the option would spoil the
        // layout, so it is done to the pieces of text that are about to be written.
        drawn.getZr().storage.getDisplayList(true).filter(element => element.type === 'tspan').forEach(element => {
            element.style.text = String(element.style.text).replace(/&/g, '&amp;').replace(/</g, '&lt;').replace(/>/g, '&gt;');
        });
        // Many converters ignore dominant-baseline, and all of them know dy.
        return drawn.renderToSVGString().replace(/<text dominant-baseline="central"/g, '<text dy="0.35em"');
    } finally {
        drawn.dispose();
    }
}

function png(chart) {
    const fitted = fit(chart, chart.width, {}, true);
    const size = {renderer: 'canvas', width: chart.width, height: fitted.height, devicePixelRatio: 2};
    const drawn = echarts.init(document.createElement('div'), null, size);
    try {
        drawn.setOption(fitted.option);
        return drawn.getDataURL({type: 'png', pixelRatio: 2});
    } finally {
        drawn.dispose();
    }
}

function download(name, address) {
    Object.assign(document.createElement('a'), {download: name, href: address}).click();
}
