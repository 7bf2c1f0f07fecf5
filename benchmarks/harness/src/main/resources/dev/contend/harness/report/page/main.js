// Shows what the URL asks for.

const VIEWS = [
  {id: 'answer', label: 'Answer', exists: true, render: filter => data.changes.length === 0
    ? runAnswer(filter)
    : data.changes.map(changes => changesAnswer(changes, filter))},
  {id: 'ranking', label: 'Ranking', exists: data.changes.length > 0 && data.answers.length > 0, render: runAnswer},
  {id: 'charts', label: 'Charts', exists: data.charts.length > 0, render: chartsView},
  {id: 'results', label: 'Results', exists: data.results.length > 0, render: resultsView},
  {id: 'environment', label: 'Environment', exists: true, render: () => []},
].filter(view => view.exists);

let shownSettings = null;
let shownPlace = null;
const scrollByPlace = new Map();

function showView(settings) {
  const view = VIEWS.find(each => each.id === settings.get('view')) ?? VIEWS[0];
  const filter = new Filter(settings);
  fill(document.getElementById('views'), VIEWS.map(each => el('a', {
    href: address.with({view: each.id, workload: null, sort: null, descending: null, page: null, result: null}),
    'aria-current': each === view && 'page',
    'data-focus': `view ${each.id}`,
  }, each.label)));
  document.getElementById('environment').hidden = view.id !== 'environment';
  document.getElementById('filters').hidden = view.id === 'environment';
  showFilters(filter);
  gallery.clear();
  fill(document.getElementById('view'), view.render(filter));
  document.getElementById('status').textContent = filter.narrows
    ? `The filters keep ${filter.passing.filter(Boolean).length} of ${data.keys.length}.`
    : '';
  return `${view.id} ${settings.get('workload')} ${settings.getAll('suite')}`;
}

function show() {
  const settings = address.read();
  const result = parseInt(settings.get('result'));
  settings.delete('result');
  // What lies behind a result's details stays as it is, with its folds and its focus.
  if (shownSettings !== String(settings)) {
    shownSettings = String(settings);
    scrollByPlace.set(shownPlace, scrollY);
    const before = shownPlace;
    dialog.close();
    keepingFocus(() => shownPlace = showView(settings));
    if (shownPlace !== before) scrollTo(0, filtersHaveFocus() ? scrollY : scrollByPlace.get(shownPlace) ?? 0);
  }
  showDetail(result);
}

function filtersHaveFocus() {
  return document.getElementById('filters').contains(document.activeElement);
}

document.getElementById('copy')?.addEventListener('click', event => {
  const command = document.getElementById('command');
  getSelection().selectAllChildren(command);
  // Where the browser withholds the clipboard, the command is at least selected.
  navigator.clipboard?.writeText(command.textContent).then(() => event.target.textContent = 'Copied', () => {});
});
darkScheme.addEventListener('change', () => {
  shownSettings = null;
  show();
});
addEventListener('hashchange', show);
history.scrollRestoration = 'manual';
show();
