// The ranges and ticks of the axes.

// An interval from two or three forks can be huge. It may stretch an axis by this factor, and ends in an arrow there.
const INTERVAL_REACH = 1.5;

function roundStep(least) {
    const power = Math.pow(10, Math.floor(Math.log10(least)));
    return [1, 2, 5, 10].find(factor => factor * power >= least) * power;
}

function extent(values) {
    return values.reduce((ends, value) => [Math.min(ends[0], value), Math.max(ends[1], value)], [Infinity, -Infinity]);
}

// The ends lie between the ticks and have no labels, since ECharts would print them with rounding errors.
function logRange(axis, low, high) {
    // A short axis would have only two powers of ten to read by. Powers of two serve where they have few digits.
    const short = !axis.labels && high < 100 * low && low > 0.2 && high < 5000;
    let base = axis.logBase || (axis.labels === 'count' || short ? 2 : 10);
    if (base === 2 && high / low > 256) {
        base = 10;
    }
    // ECharts labels only every tenth power once an axis spans ten.
    base = Math.pow(base, Math.ceil((Math.log(high / low) / Math.log(base) + 0.5) / 9));
    let first = Math.log(low) / Math.log(base);
    let last = Math.log(high) / Math.log(base);
    while (Math.floor(last + 1e-9) - Math.ceil(first - 1e-9) < 1) {
        // Rhino would assign a `const` in a loop's body only once.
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
