// The answer for a run: for each workload, which contender to use.

const WORKLOADS_AT_ONCE = 150;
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
  const several = standings.length > 1;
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

function runAnswer(filter) {
  const answers = data.answers.map(answer => narrowAnswer(answer, filter)).filter(answer => answer.standings.length > 0);
  const answersBySuite = Map.groupBy(answers, answer => answer.suite);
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
    entry.suite !== entries[index - 1]?.suite && suiteAnswer(entry.suite, answersBySuite.get(entry.suite) ?? [], filter),
    entry.standings ? workloadRow(entry) : loneRow(entry)));
  return [
    failed.length > 0 && el('p', {class: 'note bad'}, `${count(failed.length, 'result')} failed. `,
      el('a', {href: address.with({view: 'results', sort: 'notes', descending: null})}, 'See why')),
    data.answers.length === 0 && lone.length > 0 && el('p', {class: 'note'},
      `No two results differ only in the parameter “${data.versus}”, so nothing is ranked. `,
      'To rank the values of another parameter, give ', el('code', {}, '--versus NAME'), '.'),
    answersBySuite.size > 1 && overview(answersBySuite),
    list,
    more,
    answers.some(answer => answer.standings.some(standing => standing.undecided)) && el('p', {class: 'muted'},
      'To settle an undecided case, run it alone with ', el('code', {}, '--budget 5m'), '.'),
    !filter.narrows && suitesNotRun(),
  ];
}
