// Lines, intervals and shades as series of ECharts.

const DASHES = [[7, 4], [2, 3], [9, 3, 2, 3]];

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
        return line(series.data || [], style, {name: id, z: 1, markLine: mark, itemStyle: {color: theme.muted, opacity: 0}});
    }
    const paint = {color: series[theme.colour] || theme.muted, opacity: 0.16};
    const areas = (series.markArea ? series.markArea.data : []).map(ends => ends.map((end, upper) =>
        ({xAxis: clamp(across, 'xAxis' in end ? end.xAxis : upper ? Infinity : -Infinity)})));
    return {type: 'scatter', name: id, data: [], symbol: 'rect', itemStyle: paint, markArea: {silent: true, z: 0, itemStyle: paint, data: areas}};
}

function references(all, side) {
    return all.filter(series => series.markLine).map(series => series.markLine.data[0][side]);
}
