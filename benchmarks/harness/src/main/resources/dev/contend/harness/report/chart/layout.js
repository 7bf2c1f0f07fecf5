// Fits a chart's ECharts option to a width and a theme.
//
// An option says only what differs between charts, and has these members beside ECharts' own:
// - on a series or a row: `contender`, for the filter; `darkColor`;
// - on a series: `role`, 'reference' or 'shade'; `model`, for a line that explains the points before it;
// - on the option of a chart that was split: `whole`, the title, and `part`;
// - on a row: `result`, its place among the chart's results; `text` to show in place of its value; `tip`; `band`, a threshold on both sides of zero;
// - on an axis: `unit`; `labels`, a key of FORMATS; `limit`, the most that it spans on both sides of zero;
// - in a point: a third and fourth value, the ends of its interval.
//
// A figure grows downwards from `top`, and has the members of the option that ECharts gets.

const NARROW = 520;
const LIGHT = {ink: '#222222', muted: '#5c5c5c', grid: '#e2e2e2', ground: '#ffffff', colour: 'color'};
const DARK = {ink: '#e6e6e6', muted: '#a8adb4', grid: '#3a3f46', ground: '#22262c', colour: 'darkColor'};

function write(figure, lines, font, colour, height) {
    figure.graphic.push({type: 'text', left: figure.margin, top: figure.top, silent: true,
        style: {text: literal(lines), font: font, fill: colour, lineHeight: height}});
    figure.top += lines.length * height + 6;
}

// One entry for each name. The rows are broken here, since the grid must know their height.
function addLegend(figure, named) {
    const room = figure.width - 2 * figure.margin;
    const labels = {};
    const data = [];
    let used = 0;
    let rows = named.length ? 1 : 0;
    named.forEach(each => {
        labels[each.id] = shorten(each.name, room - 36);
        const size = measure(labels[each.id]) + 31;
        if (used > 0 && used + size > room) {
            data.push('');
            rows++;
            used = 0;
        }
        used += size + 8;
        data.push(each.id);
    });
    figure.legend = {
        show: rows > 0, data: data, left: figure.margin, top: figure.top, width: 1e5, padding: 0, itemGap: 8, itemWidth: 26,
        itemHeight: 12, symbolKeepAspect: true, inactiveColor: figure.theme.grid, textStyle: {color: figure.theme.ink},
        formatter: id => literal([labels[id]])
    };
    figure.top += rows * 20 + (rows ? 4 : 0);
}

// Series of one name share an entry in the legend, which a model's line does not get: its points have it.
function identify(all) {
    const names = [];
    all.filter(series => series.name && names.indexOf(series.name) < 0 && names.push(series.name));
    return {of: series => 's' + names.indexOf(series.name), named: names.map((name, index) => ({name: name, id: 's' + index}))};
}

function addBackdrops(figure, all, ids, across) {
    const lines = all.filter(series => series.role === 'reference');
    all.filter(series => series.role).forEach(series =>
        figure.series.push(backdrop(series, ids.of(series), lines.indexOf(series), across, figure.theme)));
}

function addGrid(figure, axis, left, right, height) {
    figure.grid = {left: left, right: right, top: figure.top, height: height};
    figure.top += height + 26;
    const name = shorten(axisName(axis), figure.width - 2 * figure.margin);
    const half = measure(name) / 2 + figure.margin;
    const centre = Math.max(half, Math.min(figure.width - half, (left + figure.width - right) / 2));
    figure.graphic.push({type: 'text', x: centre, y: figure.top, silent: true,
        style: {text: literal([name]), font: FONT, fill: figure.theme.ink, align: 'center'}});
    figure.top += LINE + 6;
}

function quantity(axis, value, point) {
    return format(axis, value, 4) + (axis.unit ? ' ' + axis.unit : '')
        + (point.length > 2 ? ' [' + format(axis, point[2], 4) + ', ' + format(axis, point[3], 4) + ']' : '');
}

// A name stands beside its row where that leaves the dots enough room, and above it otherwise.
function fitRows(figure, option) {
    const theme = figure.theme;
    const axis = option.xAxis;
    const rows = option.series[0].data;
    const names = rows.map(row => option.yAxis.data[row.value[1]]);
    const texts = rows.map(row => row.text || format(axis, row.value[0], 3));
    const room = figure.width - 2 * figure.margin;
    const right = figure.margin + widest(texts) + 16;
    const above = widest(names) > (room - right) * 0.5;
    const labels = names.map(name => wrap(name, room, 2));
    const lines = above ? extent(labels.map(label => label.length))[1] : 0;
    const bands = rows.filter(row => row.band).map(row => row.band);
    const values = rows.map(row => row.value[0]).concat(references(option.series, 'xAxis'), bands, bands.map(band => -band));
    const left = figure.margin + (above ? 12 : widest(names) + 12);
    const ends = rows.reduce((all, row) => all.concat(row.value.slice(2)), []);
    const span = range(axis, values, ends, Math.max(3, Math.min(8, (figure.width - left - right) / 65)));
    const ids = identify(option.series);
    addLegend(figure, ids.named);
    figure.top += Math.max(0, lines * LINE / 2 - 2);
    addGrid(figure, axis, left, right, Math.max(1, rows.length) * (24 + lines * LINE));
    figure.xAxis = fitAxis(axis, span, theme);
    const side = (label, more) => ({
        type: 'category', inverse: true, data: rows.map((row, index) => String(index)), axisLine: {show: false}, axisTick: {show: false},
        axisLabel: Object.assign({interval: 0, margin: 12, color: theme.ink, lineHeight: LINE, formatter: index => literal(label(index))}, more)
    });
    figure.yAxis = [
        side(index => labels[index], above && {inside: true, margin: -12, verticalAlign: 'bottom', padding: [0, 0, 8, 0]}),
        side(index => [texts[index]])
    ];
    const segments = ends => rows.reduce((all, row, index) => all.concat(ends(row).map(end => [clamp(span, end), index]), [null]), []);
    figure.series.push(line(segments(() => [span.min, span.max]), {color: theme.grid, width: 1, type: 'dotted'}, {z: 0}));
    if (bands.length) {
        figure.series.push(line(segments(row => [-row.band, row.band]), {color: theme.muted, width: 16, opacity: 0.2}, {z: 1}));
    }
    const points = rows.map((row, index) => [row.value[0], index].concat(row.value.slice(2)));
    const dots = rows.map((row, index) => {
        const shown = clamp(span, row.value[0]);
        const off = shown !== row.value[0];
        return {
            value: [shown, index], symbol: off ? 'arrow' : row.symbol, symbolRotate: off ? -90 * Math.sign(shown) : 0,
            itemStyle: {color: row[theme.colour], opacity: 1}, tip: [names[index], row.tip || quantity(axis, row.value[0], row.value)]
        };
    });
    figure.series = figure.series.concat(intervals(points, 0, span, theme.ink), {type: 'scatter', z: 4, symbolSize: 11, clip: false, data: dots});
    addBackdrops(figure, option.series, ids, span);
}

function fitCurves(figure, option) {
    const theme = figure.theme;
    const across = option.xAxis;
    const up = option.yAxis;
    const all = option.series;
    const pointsOf = series => (series.data || []).map((point, index) => Array.isArray(point) ? point : [index, point]);
    const points = all.reduce((list, series) => list.concat(pointsOf(series)), []);
    const ends = points.filter(point => point.length > 2).reduce((list, point) => list.concat(point.slice(2)), []);
    const narrow = figure.width < NARROW;
    const xs = range(across, points.map(point => point[0]), [], narrow ? 5 : 10);
    const ys = range(up, points.map(point => point[1]).concat(references(all, 'yAxis')), ends, 6);
    const ids = identify(all);
    addLegend(figure, ids.named);
    write(figure, [shorten(axisName(up), figure.width - 2 * figure.margin)], FONT, theme.ink, LINE);
    figure.top += 6;
    const left = figure.margin + tickWidth(up, ys) + 8;
    const right = figure.margin + (across.labels === 'nines' ? measure(format(across, xs.max)) / 2 : 6);
    addGrid(figure, across, left, right, narrow ? 240 : 300);
    figure.xAxis = fitAxis(across, xs, theme);
    figure.yAxis = fitAxis(up, ys, theme);
    const width = figure.width - left - right;
    if (across.type === 'category') {
        labelRuns(figure.xAxis, across.data, width);
    }
    const measured = all.filter(series => !series.role && !series.model);
    // Curves are shifted sideways by a few pixels, so that their markers and intervals do not hide each other.
    const gap = across.labels === 'count' && !across.steady ? Math.min(5, 0.07 * width / measured.length) / width : 0;
    let place = 0;
    all.filter(series => !series.role).forEach(series => {
        place = series.model ? place : measured.indexOf(series) - (measured.length - 1) / 2;
        const shift = x => across.type === 'log' ? x * Math.pow(xs.max / xs.min, gap * place) : x + (xs.max - xs.min) * gap * place;
        const own = pointsOf(series);
        const moved = own.map(point => [shift(point[0])].concat(point.slice(1)));
        const colour = series[theme.colour];
        const style = Object.assign({color: colour, width: 1.6}, series.lineStyle);
        if (series.model) {
            figure.series.push(line(moved, style, {name: ids.of(series)}));
            return;
        }
        const crowded = !ends.length && points.length > width / 5 && across.labels !== 'nines';
        const data = moved.map((point, index) => ({
            value: point.slice(0, 2),
            symbol: across.labels === 'nines' && own.length > 8 && point[0] % 1 ? 'none' : series.symbol,
            tip: [series.name, across.tips ? across.tips(point[0]) : position(across, own[index][0]), quantity(up, point[1], point)]
        }));
        // Points alone are a line that is not drawn, since the legend would stretch a scatter's marker.
        style.opacity = series.type === 'scatter' ? 0 : 1;
        figure.series = figure.series.concat({
            type: 'line', name: ids.of(series), data: data, symbol: series.symbol, z: 4, clip: false, showAllSymbol: true,
            symbolSize: series.symbolSize || (crowded && own.length > 2 ? 3 : 9), itemStyle: {color: colour, opacity: 1}, lineStyle: style
        }, intervals(moved, 1, ys, colour, ids.of(series)));
    });
    addBackdrops(figure, all, ids, xs);
}

function position(axis, value) {
    return (axis.labels === 'count' ? axis.name + ': ' : '') + format(axis, value, 4);
}

// As many of the runs' names as fit side by side, each under a tick.
function labelRuns(fitted, names, width) {
    const size = Math.min(130, widest([names[0], names[names.length >> 1], names[names.length - 1]]) + 1);
    const every = Math.ceil(names.length * (size + 16) / width);
    const first = Math.min(names.length - 1, Math.floor(names.length * size / 2 / width));
    const shown = index => index % every === first % every && (index === first || (names.length - index - 0.5) * width / names.length > size / 2);
    fitted.axisTick = {show: true, alignWithLabel: true, interval: shown};
    Object.assign(fitted.axisLabel, {interval: shown, formatter: index => literal([shorten(names[index], size)])});
}

// The option for ECharts, and the height that it takes. A file has margins, a title and a caption of its own.
function fit(chart, width, view, asFile) {
    const theme = view.dark ? DARK : LIGHT;
    const margin = asFile ? 16 : 2;
    const figure = {width: width, theme: theme, margin: margin, top: margin, graphic: [], series: []};
    if (asFile && chart.title) {
        const bold = 'bold 14px ' + FAMILY;
        write(figure, wrap(chart.title, (width - 2 * margin) * 0.8, 4), bold, theme.ink, 19);
    }
    (chart.option.yAxis.type === 'category' ? fitRows : fitCurves)(figure, chart.option);
    if (asFile && chart.caption) {
        const lines = chart.caption.split('\n').flatMap(paragraph => wrap(paragraph.trim(), width - 2 * margin, 30));
        write(figure, lines, FONT, theme.muted, LINE + 1);
    }
    const option = {
        animation: false, backgroundColor: asFile ? theme.ground : 'transparent', textStyle: {fontFamily: FAMILY},
        graphic: figure.graphic, legend: figure.legend, grid: figure.grid, xAxis: figure.xAxis, yAxis: figure.yAxis, series: figure.series
    };
    return {option: option, theme: theme, height: Math.ceil(figure.top + margin / 2)};
}
