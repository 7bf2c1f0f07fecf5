// One result in full: its metrics, forks and iterations.

const dialog = document.getElementById('detail');
const detailEasel = new Easel();

// Escape closes the dialog without asking the page.
dialog.addEventListener('close', () => {
  if (dialog.open || !address.read().has('result')) return;
  if (history.state?.opens) history.back();
  else address.go({result: null}, {replace: true});
});
dialog.addEventListener('click', event => event.target === dialog && dialog.close());

function forksSection(key, detail) {
  const sided = (forks, side) => forks.map(fork => ({...fork, side}));
  const forks = [...sided(detail.baseForks, 'base'), ...sided(detail.forks, 'new')];
  const chart = () => ContendChart.forks({
    title: [key.name, key.facets.contender].filter(Boolean).join(': '),
    unit: detail.unit,
    baseForks: detail.baseForks.length,
    better: detail.better,
    style: detail.style,
    forks: forks.map(fork => fork.iterations.length > 0 ? fork.iterations : [fork.value]),
  });
  const rows = forks.map((fork, index) => ({...fork, number: index + 1}));
  return [
    detailEasel.figure({title: 'Forks and iterations', height: 280}, chart),
    tableOf('Forks', [
      {heading: 'Fork', class: 'number', cell: fork => String(fork.number)},
      detail.baseForks.length > 0 && {heading: 'Side', cell: fork => fork.side},
      {heading: 'Score', class: 'number', cell: fork => withUnit(fork.score, detail.unit)},
      {heading: 'Iterations', class: 'wide iterations', cell: fork => fork.iterations.map(value => Number(value.toPrecision(4))).join(', ')},
    ].filter(Boolean), rows),
  ];
}

function showDetail(index) {
  detailEasel.clear();
  const result = data.results[index];
  if (!result) {
    dialog.close();
    dialog.replaceChildren();
    return;
  }
  const key = keyOf(index);
  const detail = deferred('details', index);
  fill(dialog, el('div', {},
    el('div', {class: 'heading'},
      el('h2', {id: 'detail-title'}, key.facets.contender && [contenderName(key.facets.contender), ' in '], key.name),
      button('Close', () => dialog.close(), {'data-focus': 'close'})),
    result.failure && el('p', {class: 'note bad'}, `Failed: ${result.failure}`),
    warningList(result.warnings ?? []),
    data.changes.length > 0 && detail.metrics.length > 0 && el('h3', {}, 'The new side'),
    detail.metrics.length > 0 && tableOf('Metrics', [
      {heading: 'Metric', class: 'name', cell: metric => metric.name},
      {heading: 'Value', class: 'number', cell: metric => withUnit(metric.score, metric.unit)},
      {heading: 'Interval', class: 'number', cell: metric => metric.interval},
      {heading: 'Better', cell: metric => metric.better},
    ], detail.metrics),
    detail.forks.length > 0
      ? forksSection(key, detail)
      : !result.failure && el('p', {class: 'muted'}, 'The input has no forks or iterations for this result.'),
    el('dl', {class: 'facts'}, [['Benchmark', detail.benchmark], ...data.setups[detail.setup] ?? []]
      .map(([name, value]) => [el('dt', {}, name), el('dd', {}, value)])),
    chartsLink(key.workload)));
  if (!dialog.open) dialog.showModal();
}
