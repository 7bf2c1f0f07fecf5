// Which results are shown, and the controls that choose them.

const VALUES_AT_ONCE = 60;
const FILTER_GROUPS = [
  {label: 'Suite', has: facet => facet.id === 'suite'},
  {label: 'Contender', has: facet => facet.id === 'contender'},
  {label: 'Parameters', has: facet => facet.id !== 'suite' && facet.id !== 'contender'},
];
let openGroup = null;

/** What the URL selects. A key passes if it has one of the chosen values of every facet, and every word searched for. */
class Filter {
  constructor(settings) {
    this.chosen = new Map(data.facets
      .filter(facet => settings.has(facet.id))
      .map(facet => [facet.id, new Set(settings.getAll(facet.id))]));
    this.words = (settings.get('find') ?? '').toLowerCase().split(/\s+/).filter(Boolean);
    this.passing = data.keys.map(key => this.passes(key));
  }

  passes(key, exceptFacet) {
    for (const [id, values] of this.chosen) {
      if (id !== exceptFacet && !values.has(key.facets[id])) return false;
    }
    return this.words.every(word =>
      `${key.facets.suite} ${key.name} ${key.facets.contender ?? ''}`.toLowerCase().includes(word));
  }

  has(key) {
    return this.passing[key];
  }

  hasAny(keys) {
    return keys.some(key => this.passing[key]);
  }

  get narrows() {
    return this.chosen.size > 0 || this.words.length > 0;
  }

  /** The values of a facet that the other filters leave, and those that are chosen. */
  offered(facet) {
    const values = new Set(this.chosen.get(facet.id));
    for (const key of data.keys) {
      if (facet.id in key.facets && this.passes(key, facet.id)) values.add(key.facets[facet.id]);
    }
    return [...values].sort(naturalOrder);
  }
}

function toggleFilter(facet, value) {
  const chosen = new Set(address.read().getAll(facet.id));
  if (!chosen.delete(value)) chosen.add(value);
  address.go({[facet.id]: [...chosen], page: null, workload: null});
}

function clearFilters() {
  address.go(Object.fromEntries([...data.facets.map(facet => facet.id), 'find', 'page', 'workload'].map(id => [id, null])));
}

function facetChoices(facet, filter) {
  const values = filter.offered(facet);
  const list = el('div', {class: 'choices'});
  const more = showFirst(list, values, VALUES_AT_ONCE, value => el('label', {},
    el('input', {
      type: 'checkbox',
      name: facet.id,
      value,
      checked: filter.chosen.get(facet.id)?.has(value),
      onchange: () => toggleFilter(facet, value),
      'data-focus': `choice ${facet.id} ${value}`,
    }),
    facet.id === 'contender' ? contenderName(value) : value));
  return values.length > 0 && el('fieldset', {}, el('legend', {}, facet.label), list, more);
}

// Built once, so that typing is never interrupted.
const findBox = el('input', {
  type: 'search',
  placeholder: 'Find',
  'aria-label': 'Find by name',
  oninput: () => address.go({find: findBox.value || null, page: null, workload: null}, {replace: address.read().has('find')}),
});
const groupButtons = el('div', {class: 'groups'});
const groupPanel = el('div', {id: 'filter-panel'});
const chosenChips = el('div', {class: 'chosen'});

function showFilters(filter) {
  const filters = document.getElementById('filters');
  if (!findBox.isConnected) fill(filters, el('div', {class: 'bar'}, findBox, groupButtons), groupPanel, chosenChips);
  const searched = address.read().get('find') ?? '';
  if (findBox.value !== searched) findBox.value = searched;

  const open = group => {
    openGroup = group;
    keepingFocus(() => showFilters(filter));
  };
  fill(groupButtons, FILTER_GROUPS.filter(group => data.facets.some(group.has)).map(group =>
    button(group.label, () => open(group === openGroup ? null : group), {
      'aria-expanded': String(group === openGroup),
      'aria-controls': groupPanel.id,
      'data-focus': `group ${group.label}`,
    })));
  filters.onkeydown = event => {
    if (event.key === 'Escape' && openGroup) {
      groupButtons.querySelector('[aria-expanded=true]').focus();
      open(null);
    }
  };

  const choices = openGroup ? data.facets.filter(openGroup.has).map(facet => facetChoices(facet, filter)) : [];
  groupPanel.hidden = !openGroup;
  fill(groupPanel, choices.some(Boolean) ? choices : 'The other filters leave nothing to choose.');

  fill(chosenChips,
    data.facets.map(facet => [...filter.chosen.get(facet.id) ?? []].map(value =>
      button(`${facet.label}: ${value}`, () => toggleFilter(facet, value),
        {class: 'chip', 'aria-label': `Remove the filter ${facet.label}: ${value}`}))),
    filter.narrows && button('Clear filters', clearFilters, {class: 'link'}));
}

function nothingMatches() {
  return el('p', {class: 'note'}, 'Nothing here matches the filters.');
}
