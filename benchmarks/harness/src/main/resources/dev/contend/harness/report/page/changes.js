// The answer for a comparison or a history: the verdict, and the changes with the worst first.

function changesAnswer(changes, filter) {
  const rows = changes.rows.filter(row => filter.has(row.key));
  const name = row => {
    const result = resultsByKey.get(row.key);
    return [result === undefined ? row.name : resultButton(result, row.name, `change ${row.name}`),
      row.remark && el('div', {class: 'muted'}, row.remark)];
  };
  const columns = [
    {id: 'verdict', heading: 'Verdict', class: 'bare', order: row => row.verdict,
      cell: row => el('span', {class: `badge ${row.tone}`}, row.verdict)},
    {id: 'name', heading: 'Benchmark', class: 'name', order: row => row.name, cell: name},
    {id: 'when', heading: 'When', optional: true, order: row => row.when, cell: row => row.when},
    {id: 'before', heading: changes.before, class: 'number', cell: row => withUnit(row.before, row.unit)},
    {id: 'after', heading: changes.after, class: 'number', cell: row => withUnit(row.after, row.unit)},
    {id: 'change', heading: 'Change', class: 'number', order: row => row.share,
      cell: row => row.change && el('b', {}, row.change)},
    {heading: `${data.confidence} interval`, class: 'number', optional: true, cell: row => row.interval},
    {heading: 'Chart', class: 'bare', optional: true, cell: row => changes.trends && chartsLink(data.keys[row.key].workload, 'Trend')},
  ];
  return el('section', {class: 'changes'},
    el('div', {class: `outcome ${changes.tone}`}, el('h2', {}, changes.summary), noteList(changes.notes)),
    rows.filter(row => row.causes.length > 0).map(explanation),
    el('div', {class: 'heading'}, el('h2', {}, 'Changes, worst first'), csvButton(changes.file, filter)),
    changes.rows.length === 0
      ? el('p', {class: 'note'}, 'No change was found. ',
        data.charts.length > 0 && el('a', {href: address.with({view: 'charts'})}, 'See the charts'))
      : sortableTable('Changes', columns, rows));
}

function explanation(row, index) {
  return [
    el('div', {class: 'heading'}, el('h2', {}, `Why ${row.name} regressed`)),
    noteList(row.causes),
    row.flameGraph && (index === 0 ? flameGraph(row.flameGraph) : fold('Flame graph', () => flameGraph(row.flameGraph)))];
}
