// Numbers as text, and text made to fit.
//
// Users' text reaches ECharts only where that takes it literally, and never as a name or in a formatter's template.

const FAMILY = 'Helvetica, Arial, sans-serif';
const FONT = '12px ' + FAMILY;
const LINE = 15;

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

// On the generous side, since the viewer's font may be wider. Without a canvas, ECharts can measure only this size.
function measure(text) {
    return 1.04 * echarts.format.getTextRect(text + ' ', FONT).width;
}

function widest(texts) {
    return texts.reduce((most, text) => Math.max(most, measure(text)), 0);
}

// Drops the middle, since names tend to differ at their ends.
function shorten(text, width) {
    const letters = Array.from(text);
    let shown = text;
    for (let kept = letters.length; kept > 2 && measure(shown) > width;) {
        kept = Math.min(kept - 1, Math.floor(kept * width / measure(shown)));
        shown = letters.slice(0, kept >> 1).join('') + '\u2026' + letters.slice(letters.length - (kept + 1 >> 1)).join('');
    }
    return shown;
}

function wrap(text, width, most) {
    if (measure(text) <= width) {
        return [text];
    }
    const lines = [''];
    let used = 0;
    text.split(' ').forEach(word => {
        const size = measure(word);
        if (used > 0 && used + size > width && lines.length < most) {
            lines.push('');
            used = 0;
        }
        lines[lines.length - 1] += (used > 0 ? ' ' : '') + word;
        used += size;
    });
    return lines.map(line => shorten(line, width));
}
