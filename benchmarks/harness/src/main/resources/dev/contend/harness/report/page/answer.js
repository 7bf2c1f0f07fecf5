// The answer for a run: for each workload, which contender to use.

const WORKLOADS_AT_ONCE = 150;
const FEWEST_SUITES_FOR_OVERVIEW = 3;
const MOST_WINNERS_NAMED = 4;

function winners(standing) {
  return standing.best.map(result => resultButton(result, contenderName(keyOf(result).facets.contender), 'best'));
}

function standingTable(standings) {
  return tableOf('The best in each case', [
    {heading: 'Case', class: 'name', cell: standing => standing.setting},
    {heading: 'Best', class: 'winners', cell: winners},
    {heading: 'Margin', class: 'wide', cell: standing => [standing.verdict, warningList(standing.marks)]},
  ], standings);
}

function workloadRow(answer) {
  const {standings} = answer;
  const workload = data.workloads[answer.workload];
  const several = answer.cases > 1;
  const marks = new Set(standings.flatMap(standing =>
    standing.marks.map(mark => several ? `${standing.setting}: ${mark}` : mark)));
  const leaders = new Map(standings.flatMap(standing => standing.best).map(result => [keyOf(result).facets.contender, result]));
  return el('div', {class: 'workload'},
    el('div', {}, el('h3', {}, workload.name), !several && el('span', {class: 'muted'}, standings[0].setting, ' '),
      chartsLink(answer.workload)),
    el('div', {},
      el('p', {class: 'winners'},
        standings.every(standing => standing.tie) && el('span', {class: 'badge'}, 'tie'),
        standings.every(standing => standing.undecided) && el('span', {class: 'badge'}, 'undecided'),
        answer.flips.length > 0 && el('span', {class: 'badge flip'}, 'flips'),
        [...leaders].slice(0, MOST_WINNERS_NAMED).map(([name, result]) =>
          resultButton(result, contenderName(name), 'leader')),
        leaders.size > MOST_WINNERS_NAMED && `and ${leaders.size - MOST_WINNERS_NAMED} more`),
      el('p', {class: 'headline'}, answer.headline),
      answer.flips.map(flip => el('p', {class: 'flips'}, flip)),
      warningList([...marks]),
      !several && standings[0].distance && el('p', {class: 'muted'}, `On ${standings[0].distance}.`),
      several && fold(count(standings.length, 'case'), () => standingTable(standings))));
}

/** Benchmarks that have no rival are only listed. */
function loneRow(entry) {
  const list = el('ul', {class: 'scores'});
  const more = showFirst(list, entry.results, 8, index => el('li', {},
    resultButton(index, keyOf(index).shortName, 'lone'),
    el('span', {}, withUnit(data.results[index].score, data.results[index].unit), ' ',
      el('span', {class: 'muted'}, data.results[index].interval))));
  return el('div', {class: 'lone'}, list, more);
}

/** How often each contender is told apart at the top, and how often none is. */
function tally(answers) {
  const standings = answers.flatMap(answer => answer.standings ?? []);
  const wins = Map.groupBy(standings.filter(standing => standing.clear),
    standing => keyOf(standing.best[0]).facets.contender);
  const ties = standings.filter(standing => standing.tie).length;
  const open = standings.filter(standing => !standing.clear).length - ties;
  return [
    [...wins].sort(([, a], [, b]) => b.length - a.length).map(([name, won]) =>
      el('span', {}, contenderName(name), ' ', el('b', {}, String(won.length)))),
    ties > 0 && el('span', {class: 'muted'}, count(ties, 'tie')),
    open > 0 && el('span', {class: 'muted'}, `${open} undecided`),
    standings.length === 0 && el('span', {class: 'muted'}, 'no contest'),
  ];
}

function overview(bySuite) {
  const list = el('dl', {class: 'overview'});
  const more = showFirst(list, [...bySuite], 24, ([suite, entries]) => el('div', {},
    el('dt', {}, el('a', {href: address.with({suite})}, suite)), el('dd', {}, tally(entries))));
  return el('section', {}, el('h2', {}, 'Cases won'), list, more);
}

function suiteHeading(suite, filter) {
  const summaries = data.matchups.filter(matchup => matchup.suite === suite && filter.hasAny(matchup.keys));
  return [
    el('div', {class: 'heading'}, el('h2', {}, suite),
      data.charts.length > 0 && el('a', {href: address.with({view: 'charts', suite}), 'aria-label': `All charts of ${suite}`}, 'All charts')),
    summaries.length > 0 && el('div', {class: 'like'}, el('h3', {}, 'Like for like'),
      summaries.map(matchup => el('p', {}, matchup.sentence))),
  ];
}

function runAnswer(filter) {
  const answers = data.answers
    .map(answer => ({
      ...answer,
      suite: data.workloads[answer.workload].suite,
      cases: answer.standings.length,
      standings: answer.standings.filter(standing => filter.hasAny(standing.keys)),
    }))
    .filter(answer => answer.standings.length > 0);
  const ranked = new Set(data.answers.flatMap(answer => answer.standings.flatMap(standing => standing.keys)));
  const selected = [...data.results.keys()].filter(index => filter.has(data.results[index].key));
  const failed = selected.filter(index => data.results[index].failure);
  const lone = selected.filter(index => !data.results[index].failure && !ranked.has(data.results[index].key));
  const lists = [...Map.groupBy(lone, index => keyOf(index).facets.suite)].map(([suite, results]) => ({suite, results}));
  const bySuite = Map.groupBy([...answers, ...lists], entry => entry.suite);
  if (selected.length === 0) return filter.narrows ? nothingMatches() : el('p', {class: 'note'}, 'There are no results.');

  const entries = [...bySuite.values()].flat();
  const list = el('div', {});
  const more = showFirst(list, entries, WORKLOADS_AT_ONCE, (entry, index) => el('div', {},
    entry.suite !== entries[index - 1]?.suite && suiteHeading(entry.suite, filter),
    entry.standings ? workloadRow(entry) : loneRow(entry)));
  return [
    failed.length > 0 && el('p', {class: 'note bad'}, `${count(failed.length, 'result')} failed. `,
      el('a', {href: address.with({view: 'results', sort: 'notes', descending: null})}, 'See why')),
    data.answers.length === 0 && lone.length > 0 && el('p', {class: 'note'},
      `No two results differ only in the parameter “${data.versus}”, so nothing is ranked. `,
      'To rank the values of another parameter, give ', el('code', {}, '--versus NAME'), '.'),
    answers.some(answer => answer.standings.some(standing => standing.undecided)) && el('p', {class: 'muted'},
      'To settle an undecided case, run it alone with ', el('code', {}, '--budget 5m'), '.'),
    filter.narrows && answers.length > 0 && el('p', {class: 'muted'},
      'Filters choose the cases. Each verdict still covers all contenders and cases of its workload.'),
    answers.length > 0 && bySuite.size >= FEWEST_SUITES_FOR_OVERVIEW && overview(bySuite),
    list,
    more,
  ];
}
