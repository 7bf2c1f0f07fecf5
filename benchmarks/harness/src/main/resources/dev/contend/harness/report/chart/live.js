// Charts in a page.

function tooltip(theme) {
    return {
        confine: true, backgroundColor: theme.ground, borderColor: theme.muted, textStyle: {color: theme.ink, fontSize: 13},
        extraCssText: 'white-space: normal; overflow-wrap: anywhere; width: max-content; max-width: 280px',
        formatter: item => {
            const box = document.createElement('div');
            item.data.tip.forEach((text, index) => {
                box.appendChild(document.createElement(index ? 'div' : 'strong')).textContent = text;
            });
            return box;
        }
    };
}

// Draws into the element, sets its height and follows its width. Saved files are light, and keep the filter.
function draw(element, chart, view) {
    const drawn = echarts.init(element, null, {renderer: 'svg', width: chart.width, height: chart.height});
    let width = 0;
    let pending = 0;
    const refit = () => {
        const wanted = element.clientWidth || width || chart.width;
        if (wanted !== width) {
            width = wanted;
            const fitted = fit(chart, width, view || {}, false);
            element.style.height = fitted.height + 'px';
            drawn.resize({width: width, height: fitted.height});
            drawn.setOption(Object.assign(fitted.option, {tooltip: tooltip(fitted.theme)}), true);
        }
    };
    // Otherwise the drawing would prop its element open when the window narrows.
    element.style.contain = 'inline-size';
    refit();
    const observer = new ResizeObserver(() => {
        cancelAnimationFrame(pending);
        pending = requestAnimationFrame(refit);
    });
    observer.observe(element);
    return {
        dispose: () => {
            observer.disconnect();
            cancelAnimationFrame(pending);
            drawn.dispose();
        },
        savePng: () => download(chart.name + '.png', png(chart)),
        saveSvg: () => download(chart.name + '.svg', 'data:image/svg+xml;charset=utf-8,' + encodeURIComponent(svg(chart)))
    };
}

// The forks stand side by side, so that warming up shows as a slope in each, and two modes as two levels.
// The first `baseForks` of them are a comparison's other side.
function forks(result) {
    const series = result.forks.map((values, fork) => {
        const older = fork < result.baseForks;
        const style = older ? {marker: 'rect', colour: '#888888', darkColour: '#999999'} : result.style;
        return {
            type: 'line', name: older ? 'base' : result.baseForks ? 'new' : 'iterations', symbol: style.marker, color: style.colour, darkColor: style.darkColour,
            data: values.map((value, index) => [fork + 0.6 + 0.8 * (index + 0.5) / values.length, value]).filter(point => Number.isFinite(point[1]))
        };
    });
    const ends = extent(series.reduce((all, each) => all.concat(each.data.map(point => point[1])), []));
    const better = String(result.better).toLowerCase();
    const tips = x => {
        const fork = Math.round(x);
        return 'fork ' + fork + ', iteration ' + Math.round((x - fork + 0.4) / 0.8 * result.forks[fork - 1].length + 0.5);
    };
    return {
        name: result.name || 'forks', kind: 'FORKS', title: result.title || 'Forks and iterations', width: 760, height: 420,
        caption: 'Each line is one fork, with its measured iterations in order.',
        option: {
            xAxis: {type: 'value', name: 'fork', labels: 'count', steady: true, tips: tips},
            yAxis: {
                type: ends[0] > 1e-8 && ends[1] > 10 * ends[0] ? 'log' : 'value', scale: true, unit: result.unit,
                name: result.unit + (better === 'higher' || better === 'lower' ? ', ' + better + ' is better' : '')
            },
            series: series
        }
    };
}

function swatch(style, dark) {
    const shapes = {circle: 'M0 1A1 1 0 0 0 2 1A1 1 0 0 0 0 1Z', rect: 'M0 0H2V2H0Z', triangle: 'M1 0L2 2H0Z', diamond: 'M1 0L2 1L1 2L0 1Z'};
    const outline = shapes[style.marker] || style.marker.replace('path://', '');
    const size = extent(outline.match(/\d+/g).map(Number))[1];
    const create = (tag, attributes) => {
        const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
        Object.keys(attributes).forEach(key => made.setAttribute(key, attributes[key]));
        return made;
    };
    const picture = create('svg', {width: 11, height: 11, viewBox: '0 0 ' + size + ' ' + size, 'aria-hidden': true});
    picture.appendChild(create('path', {d: outline, fill: dark ? style.darkColour : style.colour}));
    return picture;
}
