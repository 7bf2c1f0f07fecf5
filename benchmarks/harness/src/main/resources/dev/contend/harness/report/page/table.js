// Tables. A column has a heading, a cell for a row and perhaps a class, and `order` if it can be sorted by.

const ROWS_ON_A_PAGE = 100;
const collator = new Intl.Collator('en', {numeric: true});

/** Numbers by size, also where they are written as text, and "t2" before "t10". */
function naturalOrder(a, b) {
  return Number(a) - Number(b) || collator.compare(a, b);
}

/** On a phone each row becomes a card, whose cells show their `data-heading`. */
function tableOf(label, columns, rows, headingOf = column => el('th', {scope: 'col', class: column.class}, column.heading)) {
  return el('table', {'aria-label': label},
    el('thead', {}, el('tr', {}, columns.map(headingOf))),
    el('tbody', {}, rows.map(row => el('tr', {}, columns.map(column =>
      el('td', {class: column.class, 'data-heading': column.heading}, column.cell(row)))))));
}

/** Rows without a value come last either way. `within` keeps apart what cannot be compared, such as different units. */
function sortedBy(column, descending, rows) {
  const compare = (a, b) => (a == null) - (b == null) || (a == null ? 0 : naturalOrder(a, b) * (descending ? -1 : 1));
  const sorted = rows.map(row => [column.order(row), row]).sort(([a], [b]) => compare(a, b)).map(([, row]) => row);
  return column.within ? [...Map.groupBy(sorted, column.within).values()].flat() : sorted;
}

/** A table whose order and page are kept in the URL. Columns that are empty throughout are left out. */
function sortableTable(label, allColumns, rows) {
  if (rows.length === 0) return nothingMatches();
  const columns = allColumns.filter(column => !column.optional || rows.some(row => (column.order ?? column.cell)(row)));
  const settings = address.read();
  const sorted = columns.find(column => column.order && column.id === settings.get('sort'));
  const descending = settings.has('descending');
  const pages = Math.ceil(rows.length / ROWS_ON_A_PAGE);
  const page = Math.min(pages, Math.max(1, parseInt(settings.get('page')) || 1));
  const first = (page - 1) * ROWS_ON_A_PAGE;
  const shown = (sorted ? sortedBy(sorted, descending, rows) : rows).slice(first, first + ROWS_ON_A_PAGE);

  // A third press brings back the report's own order.
  const sort = column => address.go({
    sort: column === sorted && descending ? null : column.id,
    descending: column === sorted && !descending ? 1 : null,
    page: null,
  });
  const heading = column => el('th',
    {scope: 'col', class: column.class, 'aria-sort': column === sorted && (descending ? 'descending' : 'ascending')},
    column.order ? button(column.heading, () => sort(column), {'data-focus': `sort ${column.id}`}) : column.heading);
  const turn = (text, to) => button(text, () => to >= 1 && to <= pages && address.go({page: to}),
    {'aria-disabled': String(to < 1 || to > pages), 'data-focus': text});
  const pager = pages > 1 && el('div', {class: 'pager'},
    el('span', {}, `${first + 1} to ${first + shown.length} of ${rows.length.toLocaleString('en')}`),
    turn('Previous', page - 1), turn('Next', page + 1));
  const onward = page < pages && button('Next page', () => {
    address.go({page: page + 1});
    document.querySelector('[data-focus=Next]').focus();
  }, {class: 'more'});
  return el('div', {class: 'sortable'}, pager, tableOf(label, columns, shown, heading), onward);
}

function withUnit(figure, unit) {
  return figure && [figure, ' ', el('span', {class: 'unit'}, unit)];
}
