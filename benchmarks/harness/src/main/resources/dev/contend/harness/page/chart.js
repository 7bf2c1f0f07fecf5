// Fits a chart's ECharts option to a width and a theme, in the browser and, for SVG files, on Rhino.
//
// An option says only what differs between charts, and has these members beside ECharts' own:
// - on a series or a row: `contender`, for the filter; `darkColor`;
// - on a series: `role`, 'reference' or 'shade'; `model`, for a line that explains the points before it;
// - on a row: `text` to show in place of its value; `tip`; `band`, a threshold on both sides of zero;
// - on an axis: `unit`; `labels`, a key of FORMATS; `limit`, the most that it spans on both sides of zero;
// - in a point: a third and fourth value, the ends of its interval.
//
// Rhino assigns a `const` in a loop's body only once, so loops use `let`.
//
// Users' text reaches ECharts only where that takes it literally, and never as a name or in a formatter's template.
var ContendChart = (function () {
    'use strict';

    const FAMILY = 'Helvetica, Arial, sans-serif';
    const FONT = '12px ' + FAMILY;
    const LINE = 15;
    const NARROW = 520;
    const LIGHT = {ink: '#222222', muted: '#5c5c5c', grid: '#e2e2e2', ground: '#ffffff', colour: 'color'};
    const DARK = {ink: '#e6e6e6', muted: '#a8adb4', grid: '#3a3f46', ground: '#22262c', colour: 'darkColor'};
    const DASHES = [[7, 4], [2, 3], [9, 3, 2, 3]];

    // An interval from two or three forks can be huge. It may stretch an axis by this factor, and ends in an arrow there.
    const INTERVAL_REACH = 1.5;

    // Text

    function number(value, digits) {
        const size = Math.abs(value);
        if (size >= 1e12 || (size > 0 && size < 1e-5)) {
            return Number(value.toPrecision(digits)).toExponential().replace('e+', 'e');
        }
        const parts = String(Number(value.toPrecision(digits))).split('.');
        return [size < 1e4 ? parts[0] : parts[0].replace(/\B(?=(\d{3})+$)/g, ',')].concat(parts.slice(1)).join('.');
    }

    function scaled(value, digits, units) {
        const step = Math.max(0, Math.min(units.length - 1, Math.floor(Math.log10(Math.abs(value) * 1.0005) / 3)));
        return number(value / Math.pow(1000, step), digits) + units[step];
    }

    const FORMATS = {
        plain: (value, digits) => Math.abs(value) < 1e6 || Math.abs(value) >= 1e15
            ? number(value, digits) : scaled(value, digits, ['', 'k', 'M', 'G', 'T']),
        count: value => number(value, 9),
        nanos: (value, digits) => scaled(value, digits, [' ns', ' \u00b5s', ' ms', ' s']),
        nines: value => Number((100 - 100 / Math.pow(10, value)).toFixed(Math.max(0, Math.ceil(value) - 1))) + '%',
        percent: (value, digits) => (value > 0 ? '+' : '') + number(value, digits) + '%'
    };

    function format(axis, value, digits) {
        return axis.type === 'category' ? axis.data[value] : FORMATS[axis.labels || 'plain'](value, digits);
    }

    // The space keeps a name such as `constructor` from finding a member of the plain objects that ECharts caches text in.
    function literal(lines) {
        return lines.join(' \n') + ' ';
    }

    // On the generous side, since the viewer's font may be wider.
    function measure(text, font) {
        return 1.04 * echarts.format.getTextRect(text + ' ', font || FONT).width;
    }

    function widest(texts) {
        return texts.reduce((most, text) => Math.max(most, measure(text)), 0);
    }

    // Drops the middle, since names tend to differ at their ends.
    function shorten(text, width, font) {
        const letters = Array.from(text);
        let shown = text;
        for (let kept = letters.length; kept > 2 && measure(shown, font) > width;) {
            kept = Math.min(kept - 1, Math.floor(kept * width / measure(shown, font)));
            shown = letters.slice(0, kept >> 1).join('') + '\u2026' + letters.slice(letters.length - (kept + 1 >> 1)).join('');
        }
        return shown;
    }

    function wrap(text, width, most, font) {
        if (measure(text, font) <= width) {
            return [text];
        }
        const lines = [''];
        let used = 0;
        text.split(' ').forEach(word => {
            const size = measure(word, font);
            if (used > 0 && used + size > width && lines.length < most) {
                lines.push('');
                used = 0;
            }
            lines[lines.length - 1] += (used > 0 ? ' ' : '') + word;
            used += size;
        });
        return lines.map(line => shorten(line, width, font));
    }

    // Axes

    function roundStep(least) {
        const power = Math.pow(10, Math.floor(Math.log10(least)));
        return [1, 2, 5, 10].find(factor => factor * power >= least) * power;
    }

    function extent(values) {
        return values.reduce((ends, value) => [Math.min(ends[0], value), Math.max(ends[1], value)], [Infinity, -Infinity]);
    }

    // The ends lie between the ticks and have no labels, since ECharts would print them with rounding errors.
    function logRange(axis, low, high) {
        let base = axis.logBase || (axis.labels === 'count' ? 2 : 10);
        if (base === 2 && high / low > 256) {
            base = 10;
        }
        // ECharts labels only every tenth power once an axis spans ten.
        base = Math.pow(base, Math.ceil((Math.log(high / low) / Math.log(base) + 0.5) / 9));
        let first = Math.log(low) / Math.log(base);
        let last = Math.log(high) / Math.log(base);
        while (Math.floor(last + 1e-9) - Math.ceil(first - 1e-9) < 1) {
            let below = Math.ceil(first - 1e-9) - 1;
            let above = Math.floor(last + 1e-9) + 1;
            if (first - below < above - last) {
                first = below;
            } else {
                last = above;
            }
        }
        const room = (last - first) * (axis.labels === 'count' ? 0.07 : 0.03);
        const ticks = [Math.ceil(first - room), Math.floor(last + room)].map(power => Math.pow(base, power));
        return {logBase: base, min: Math.pow(base, first - room), max: Math.pow(base, last + room), ticks: ticks, open: true};
    }

    function linearRange(axis, low, high, steps) {
        if (axis.labels === 'nines') {
            return {min: 0, max: Math.max(1, Math.ceil(high)), interval: 1};
        }
        if (axis.labels === 'count') {
            const room = Math.max(0.15, (high - low) * 0.06);
            return {min: low - room, max: high + room, minInterval: 1, splitNumber: steps, open: true};
        }
        const from = axis.scale ? low - Math.abs(low) * 0.01 : Math.min(0, low);
        const to = axis.max || (axis.scale ? high + Math.abs(high) * 0.01 : Math.max(0, high));
        const step = roundStep((to - from || 1) / steps);
        const min = Math.floor(from / step) * step;
        return {min: min, max: Math.max(min + step, Math.ceil(to / step - 1e-9) * step), interval: step};
    }

    // The range that holds the values, and as much of the intervals' ends as does not flatten them.
    function range(axis, values, ends, steps) {
        if (axis.type === 'category') {
            return {min: 0, max: axis.data.length - 1};
        }
        const inner = values.length ? extent(values) : [1, 1];
        const outer = extent(inner.concat(ends));
        if (axis.limit) {
            const reach = Math.min(axis.limit, Math.max(-inner[0], inner[1]) * 2);
            return linearRange(axis, Math.max(-reach, outer[0] * 1.05), Math.min(reach, outer[1] * 1.05), steps);
        }
        const high = Math.min(outer[1], Math.max(inner[1], inner[1] * INTERVAL_REACH));
        return axis.type === 'log'
            ? logRange(axis, Math.max(outer[0], inner[0] / INTERVAL_REACH), high)
            : linearRange(axis, inner[0] < 0 ? inner[0] : Math.max(0, outer[0]), high, steps);
    }

    function clamp(span, value) {
        return Math.max(span.min, Math.min(span.max, value));
    }

    function tickWidth(axis, span) {
        const ticks = span.ticks || [span.min, span.min + (span.interval || 0), span.max - (span.interval || 0), span.max];
        return widest(ticks.map(tick => format(axis, tick, 6)));
    }

    function axisName(axis) {
        return axis.name + (axis.type === 'log' && axis.labels !== 'count' ? ' (log scale)' : '');
    }

    function fitAxis(axis, span, theme) {
        const category = axis.type === 'category';
        const fitted = {
            type: axis.type, min: span.min, max: span.max,
            axisLine: {show: false, onZero: false}, axisTick: {show: false},
            splitLine: {show: !category, lineStyle: {color: theme.grid}},
            axisLabel: {color: theme.muted, hideOverlap: true, formatter: value => format(axis, Number(value), 6)}
        };
        ['logBase', 'interval', 'minInterval', 'splitNumber'].filter(key => span[key]).forEach(key => {
            fitted[key] = span[key];
        });
        if (span.open) {
            Object.assign(fitted.axisLabel, {showMinLabel: false, showMaxLabel: false});
        }
        if (category) {
            fitted.data = axis.data.map((label, index) => String(index));
        }
        return fitted;
    }

    // Marks

    function line(points, style, more) {
        return Object.assign({type: 'line', data: points, symbol: 'none', silent: true, clip: false, lineStyle: style}, more);
    }

    // Intervals along the axis `along`, 0 or 1, with an arrow on each end that runs off it.
    function intervals(points, along, span, colour, name) {
        const ends = [];
        points.filter(point => point.length > 2).forEach(point => {
            [point[2], point[3]].forEach((bound, upper) => {
                const value = [point[0], point[1]];
                value[along] = clamp(span, bound);
                const turn = (along ? 0 : -90) + (upper ? 0 : 180);
                ends.push(value[along] === bound ? value : {value: value, symbol: 'triangle', symbolRotate: turn});
            });
            ends.push(null);
        });
        const style = {color: colour, width: 1.5, opacity: 0.6};
        return ends.length ? [line(ends, style, {name: name, z: 2, symbolSize: 6, itemStyle: {color: colour, opacity: 0.6}})] : [];
    }

    function backdrop(series, id, index, across, theme) {
        if (series.role === 'reference') {
            const style = {color: theme.muted, width: 1.5, type: DASHES[index % DASHES.length]};
            const mark = series.markLine && {silent: true, symbol: 'none', precision: 20, label: {show: false}, lineStyle: style, data: series.markLine.data};
            return line(series.data || [], style, {name: id, z: 1, markLine: mark});
        }
        const paint = {color: series[theme.colour] || theme.muted, opacity: 0.16};
        const areas = (series.markArea ? series.markArea.data : []).map(ends => ends.map((end, upper) =>
            ({xAxis: clamp(across, 'xAxis' in end ? end.xAxis : upper ? Infinity : -Infinity)})));
        return {type: 'scatter', name: id, data: [], symbol: 'rect', itemStyle: paint, markArea: {silent: true, z: 0, itemStyle: paint, data: areas}};
    }

    function references(all, side) {
        return all.filter(series => series.markLine).map(series => series.markLine.data[0][side]);
    }

    // Layout. A figure grows downwards from `top`, and has the members of the option that ECharts gets.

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
    function fitRows(figure, option, shows) {
        const theme = figure.theme;
        const axis = option.xAxis;
        const rows = option.series[0].data.filter(shows);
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
            const id = ids.named[0].id;
            figure.series.push(line(segments(row => [-row.band, row.band]), {color: theme.muted, width: 16, opacity: 0.2}, {name: id, z: 1}));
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

    function fitCurves(figure, option, shows) {
        const theme = figure.theme;
        const across = option.xAxis;
        const up = option.yAxis;
        const all = option.series.filter(shows);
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
            figure.series = figure.series.concat({
                type: series.type, name: ids.of(series), data: data, symbol: series.symbol, z: 4, clip: false, showAllSymbol: true,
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
        const shows = item => !view.contenders || !item.contender || view.contenders.has(item.contender);
        if (asFile && chart.title) {
            const bold = 'bold 14px ' + FAMILY;
            write(figure, wrap(chart.title, (width - 2 * margin) * 0.93, 4, bold), bold, theme.ink, 19);
        }
        (chart.option.yAxis.type === 'category' ? fitRows : fitCurves)(figure, chart.option, shows);
        if (asFile && chart.caption) {
            write(figure, wrap(chart.caption, width - 2 * margin, 30), FONT, theme.muted, LINE + 1);
        }
        const option = {
            animation: false, backgroundColor: asFile ? theme.ground : 'transparent', textStyle: {fontFamily: FAMILY},
            graphic: figure.graphic, legend: figure.legend, grid: figure.grid, xAxis: figure.xAxis, yAxis: figure.yAxis, series: figure.series
        };
        return {option: option, theme: theme, height: Math.ceil(figure.top + margin / 2)};
    }

    // Files

    function svg(chart, contenders) {
        const fitted = fit(chart, chart.width, {contenders: contenders}, true);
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

    function png(chart, contenders) {
        const fitted = fit(chart, chart.width, {contenders: contenders}, true);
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

    // The page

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
        const contenders = view && view.contenders;
        return {
            dispose: () => {
                observer.disconnect();
                cancelAnimationFrame(pending);
                drawn.dispose();
            },
            savePng: () => download(chart.name + '.png', png(chart, contenders)),
            saveSvg: () => download(chart.name + '.svg', 'data:image/svg+xml;charset=utf-8,' + encodeURIComponent(svg(chart, contenders)))
        };
    }

    // The forks stand side by side, so that warming up shows as a slope in each, and two modes as two levels.
    function forks(result) {
        const series = result.forks.map((values, fork) => ({
            type: 'line', name: 'iterations', symbol: result.style.marker, color: result.style.colour, darkColor: result.style.darkColour,
            data: values.map((value, index) => [fork + 0.6 + 0.8 * (index + 0.5) / values.length, value]).filter(point => Number.isFinite(point[1]))
        }));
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

    return {draw: draw, forks: forks, swatch: swatch, svg: svg};
})();
