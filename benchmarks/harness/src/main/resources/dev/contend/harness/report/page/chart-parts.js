// A chart with too many rows or curves comes in parts. Under a filter they are joined, filtered, and split anew.

const MOST_ROWS = 40;
const MOST_CURVES = 8;

/** About equally, into as few lists as can hold them. */
function deal(items, most) {
  const parts = Math.ceil(items.length / most);
  return Array.from({length: parts}, (_, part) => items.slice(Math.ceil(part * items.length / parts), Math.ceil((part + 1) * items.length / parts)));
}

function filteredRows(entries, parts, filter) {
  const {option} = parts[0];
  const rows = parts.flatMap((part, index) => part.option.series[0].data
    .filter(row => filter.has(entries[index].keys[row.result]))
    .map(row => ({row, label: part.option.yAxis.data[row.value[1]]})));
  return deal(rows, MOST_ROWS).map(own => ({
    ...option,
    xAxis: widestAxis(parts, 'xAxis'),
    yAxis: {...option.yAxis, data: own.map(({label}) => label)},
    series: [{...option.series[0], data: own.map(({row}, index) => ({...row, value: row.value.with(1, index)}))}, ...option.series.slice(1)],
  }));
}

function filteredCurves(entries, parts, filter) {
  const kept = new Set(entries.flatMap(entry => entry.keys).filter(key => filter.has(key)).map(key => data.keys[key].facets.contender));
  const series = parts.flatMap(part => part.option.series).filter(each => !each.contender || kept.has(each.contender));
  const backdrops = new Map(series.filter(each => each.role).map(each => [each.name, each]));
  const curves = [...Map.groupBy(series.filter(each => !each.role), each => each.contender ?? each.name).values()];
  return deal(curves, parts.length > 1 ? MOST_CURVES : curves.length).map(own =>
    ({...parts[0].option, yAxis: widestAxis(parts, 'yAxis'), series: [...own.flat(), ...backdrops.values()]}));
}

/** Parts were apart because their values differ, so together they may need the log scale that one has. */
function widestAxis(parts, side) {
  const axes = parts.map(part => part.option[side]);
  return axes.find(axis => axis.type === 'log') ?? axes[0];
}

/** The charts to show for the parts of one, each with `load` for `Easel.figure`. */
function shownCharts(entries, filter) {
  if (entries.every(entry => entry.keys.every(key => filter.has(key)))) {
    return entries.map(entry => ({...entry, load: () => deferred('charts', entry.line)}));
  }
  const used = entries.filter(entry => filter.hasAny(entry.keys));
  const parts = used.map(entry => deferred('charts', entry.line));
  const options = (parts[0].option.yAxis.type === 'category' ? filteredRows : filteredCurves)(used, parts, filter);
  const caption = [...new Set(parts.flatMap(part => part.caption.split('\n')))].join('\n');
  return options.map((option, index) => {
    const title = (option.whole ?? parts[0].title) + (options.length > 1 ? ` (${index + 1} of ${options.length})` : '');
    return {...used[0], title, caption, load: () => ({...parts[0], title, caption, option})};
  });
}
