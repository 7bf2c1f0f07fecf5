// The charts, by suite and workload. Each is drawn when it comes near the screen.

const CHARTS_AT_ONCE = 40;

/** Owns some drawn charts, so that they are fitted to their width and freed together. */
class Easel {
  #paints = new Map();
  #drawn = new Map();
  #nearby = new IntersectionObserver(
    entries => entries.filter(entry => entry.isIntersecting).forEach(entry => this.#draw(entry.target)),
    {rootMargin: '400px'});
  #resized = new ResizeObserver(entries => requestAnimationFrame(() =>
    entries.filter(entry => this.#drawn.has(entry.target)).forEach(entry => this.#draw(entry.target))));

  /** `load` gives the chart for `ContendChart.draw`. */
  figure({title, caption, height}, load) {
    const canvas = el('div', {class: 'chart', role: 'img', 'aria-label': title});
    canvas.style.height = `${height}px`;
    this.#paints.set(canvas, () => ContendChart.draw(canvas, load(), {dark: darkScheme.matches}));
    this.#nearby.observe(canvas);
    this.#resized.observe(canvas);
    const save = (format, method) =>
      button(format, () => this.#draw(canvas)[method](), {'aria-label': `Save as ${format}: ${title}`});
    return el('figure', {},
      el('div', {class: 'heading'}, el('h4', {}, title), el('div', {class: 'save'}, save('PNG', 'savePng'), save('SVG', 'saveSvg'))),
      canvas,
      caption && el('figcaption', {}, caption));
  }

  #draw(canvas) {
    const old = this.#drawn.get(canvas);
    const width = canvas.clientWidth;
    if (old?.width === width || !this.#paints.has(canvas)) return old?.chart;
    old?.chart.dispose();
    const chart = this.#paints.get(canvas)();
    this.#drawn.set(canvas, {chart, width});
    return chart;
  }

  clear() {
    this.#nearby.disconnect();
    this.#resized.disconnect();
    this.#drawn.forEach(({chart}) => chart.dispose());
    this.#drawn.clear();
    this.#paints.clear();
  }
}

const gallery = new Easel();

function chartsView(filter) {
  const wanted = address.read().get('workload');
  const only = data.workloads[parseInt(wanted)];
  const isWanted = chart => only
    ? chart.keys.some(key => data.keys[key].workload === parseInt(wanted) && filter.has(key))
    : chart.keys.length === 0 || filter.hasAny(chart.keys);
  const charts = [...Map.groupBy(data.charts, chart => chart.line - chart.part).values()].filter(parts => parts.some(isWanted));
  const list = el('div', {});
  const more = showFirst(list, charts, CHARTS_AT_ONCE, (parts, index) => {
    const [chart, before] = [parts[0], charts[index - 1]?.[0]];
    return el('div', {},
      chart.suite !== before?.suite && el('div', {class: 'heading'}, el('h2', {}, chart.suite)),
      chart.workload != null && chart.workload !== before?.workload && el('h3', {class: 'group'}, data.workloads[chart.workload].name),
      shownCharts(parts, filter).map(shown => gallery.figure(shown, shown.load)));
  });
  return [
    only && el('p', {class: 'note'}, `Only the charts of ${only.fullName}. `,
      el('a', {href: address.with({workload: null})}, 'Show all')),
    charts.length === 0 && nothingMatches(),
    list,
    more,
  ];
}
