// The table of all results.

const resultsByKey = new Map(data.results.map((result, index) => [result.key, index]));

function keyOf(result) {
  return data.keys[data.results[result].key];
}

/** Opens a result's details. `place` tells it from other buttons for the same result. */
function resultButton(result, label, place) {
  return button(label, () => address.go({result}, {opens: true}), {class: 'link', 'aria-haspopup': 'dialog', 'data-focus': `${place} ${result}`});
}

function resultsView(filter) {
  const rows = data.results.map((result, index) => ({...result, index})).filter(result => filter.has(result.key));
  const facet = (row, id) => data.keys[row.key].facets[id];
  const columns = [
    {id: 'name', heading: 'Benchmark', class: 'name', order: row => data.keys[row.key].name,
      cell: row => resultButton(row.index, data.keys[row.key].name, 'row')},
    {id: 'contender', heading: 'Contender', class: 'bare', optional: true, order: row => facet(row, 'contender'),
      cell: row => facet(row, 'contender') && contenderName(facet(row, 'contender'))},
    {id: 'score', heading: 'Score', class: 'number', order: row => row.value, within: row => row.unit,
      cell: row => withUnit(row.score, row.unit)},
    {heading: 'Interval', class: 'number', optional: true, cell: row => row.interval},
    {id: 'behind', heading: 'Behind the best', class: 'number', optional: true, order: row => row.behind, cell: row => row.place},
    {id: 'forks', heading: 'Forks', class: 'number', optional: true, order: row => row.forks,
      cell: row => row.forks && String(row.forks)},
    {id: 'notes', heading: 'Notes', class: 'bare remarks', optional: true,
      order: row => row.failure ? `1 ${row.failure}` : row.warnings && `2 ${row.warnings}`,
      cell: row => row.failure
        ? el('span', {class: 'failure'}, `Failed: ${row.failure}`)
        : row.warnings && el('span', {class: 'badge warn', title: row.warnings.join('\n')}, count(row.warnings.length, 'warning'))},
  ];
  return [
    el('div', {class: 'heading'}, el('h2', {}, count(rows.length, 'result')), csvButton('results.csv', filter)),
    sortableTable('Results', columns, rows),
  ];
}
