// A suite's question and its answer, what its names mean, and what of it was not measured.

const CONTENDERS_AT_ONCE = 20;
const glossaries = new Map(data.glossaries.map(glossary => [glossary.suite, glossary]));

function glossaryEntry(suite, name) {
  return glossaries.get(suite)?.contenders.find(entry => entry.name === name);
}

function median(sorted) {
  return Math.sqrt(sorted[(sorted.length - 1) >> 1] * sorted[sorted.length >> 1]);
}

/**
 * For each contender its wins, and in each case its ratio to the best of the others. Specialists come last, since one that
 * wins the few cases that suit it is no answer to the suite's question.
 */
function records(standings) {
  const entries = standings.flatMap(standing => standing.ranked.map((result, place) => {
    const {ratio} = leadOf(standing, standing.ranked[0], standing.ranked[Math.max(place, 1)]);
    return {result, won: place === 0 && standing.clear, ratio: ratio && (place === 0 ? ratio : 1 / ratio)};
  }));
  return [...Map.groupBy(entries, entry => nameOf(entry.result))].map(([name, own]) => {
    const ratios = own.map(entry => entry.ratio).filter(Boolean).sort((a, b) => a - b);
    const won = own.filter(entry => entry.won);
    return {
      name, ratios,
      cases: own.length,
      specialist: 2 * own.length < standings.length,
      wins: won.length,
      wonIn: [...new Set(won.map(entry => data.workloads[keyOf(entry.result).workload].method))],
      median: ratios.length > 0 ? median(ratios) : 0,
    };
  }).sort((a, b) => a.specialist - b.specialist || b.wins - a.wins || b.median - a.median);
}

function spread(record) {
  return record.ratios.length > 1 ? `${times(record.ratios[0])} to ${times(record.ratios.at(-1))}` : '';
}

/** One for each thing that the suite's cases are ranked by, since messages and speed do not add up. */
function contests(answers) {
  return [...Map.groupBy(answers, answer => answer.wins).values()].map(alike => {
    const standings = alike.flatMap(answer => answer.standings).filter(standing => standing.ranked.length > 1);
    const [{wins, margin, simulated}] = alike;
    return {wins, margin, simulated, standings, records: records(standings)};
  }).filter(contest => contest.standings.length > 0);
}

function contestSentence(suite, contest) {
  const describe = name => {
    const entry = glossaryEntry(suite, name);
    return entry ? `${name} (${entry.description}; from ${entry.maker})` : name;
  };
  const lead = (ratio, loser) => contest.margin.replace('{times}', times(ratio)).replace('{loser}', () => loser);
  const score = record => `${describe(record.name)} ${contest.wins} in ${record.cases === 1 ? 'its one case' : `${record.wins} of its ${record.cases} cases`}`;
  const [top, ...others] = contest.records;
  const rest = withoutWinner(contest.standings);
  const sentences = [
    top.wins > 0 ? score(top) : `${describe(top.name)} scored best overall, with no clear win`,
    top.median > 0 && `In the median, ${top.median >= 1
      ? `it scored ${lead(top.median, 'the best of the others')}` : `the best of the others scored ${lead(1 / top.median, top.name)}`}`,
    ...others.filter(record => record.wins > 0).sort((a, b) => b.wins - a.wins).slice(0, 2)
      .map(record => `${score(record)} (${listed(record.wonIn)})`),
    rest.length > 0 && `Cases without a winner: ${listed(rest)}`,
  ];
  return el('p', {class: 'conclusion'}, contest.simulated && 'In the simulator, ', `${sentences.filter(Boolean).join('. ')}.`);
}

function recordTable(suite, contest) {
  const known = glossaries.has(suite);
  const rows = contest.records.slice(0, CONTENDERS_AT_ONCE);
  return [
    tableOf(`The contenders of ${suite}`, [
      {heading: 'Contender', class: 'bare', cell: record => contenderName(record.name)},
      known && {heading: 'What it is', class: 'name', cell: record => glossaryEntry(suite, record.name)?.description ?? 'a class of your own'},
      known && {heading: 'From', cell: record => glossaryEntry(suite, record.name)?.maker ?? 'you'},
      {heading: 'Wins', class: 'number', cell: record => `${record.wins} of ${record.cases}`},
      {heading: 'Median', class: 'number', cell: record => record.median > 0 && times(record.median)},
      {heading: 'Range', class: 'number', cell: spread},
    ].filter(Boolean), rows),
    el('p', {class: 'muted'}, 'Median and range are of the ratio to the best other contender of each case, so above 1 is ahead. ',
      'A case is one setting of a benchmark; take those below that are most like your program.',
      rows.length < contest.records.length && ` ${contest.records.length - rows.length} more contenders are under Results.`),
  ];
}

function meanings(glossary, keys) {
  const methods = new Set(keys.map(key => data.workloads[key.workload].method));
  const terms = [
    ...Object.entries(glossary.benchmarks).filter(([method]) => methods.has(method)),
    ...Object.entries(glossary.parameters).filter(([name]) => keys.some(key => `param.${name}` in key.facets)).map(([name, meaning]) => [`${name}=`, meaning]),
  ];
  return [
    el('h3', {}, 'What the names below mean'),
    el('dl', {class: 'facts meanings'}, terms.map(([term, meaning]) => [el('dt', {}, term), el('dd', {}, meaning)]))];
}

/** Of the whole run, whatever the filters. */
function unmeasured(glossary) {
  const keys = data.results.filter(result => !result.failure).map(result => data.keys[result.key]).filter(key => key.facets.suite === glossary.suite);
  const methods = Object.keys(glossary.benchmarks).filter(method => !keys.some(key => data.workloads[key.workload].method === method));
  const contenders = data.versus !== 'impl' ? [] : glossary.contenders.filter(entry => !keys.some(key => key.facets.contender === entry.name));
  const cores = Math.max(0, ...new Set(keys.map(key => Number(key.facets.cores ?? 0))));
  return el('div', {class: 'unmeasured'},
    el('h3', {}, 'Not measured'),
    el('ul', {class: 'notes'},
      methods.length > 0 && el('li', {}, `The ${methods.length > 1 ? 'benchmarks' : 'benchmark'} ${listed(methods)}: `, el('code', {}, `contend run ${glossary.suite} --profile full`)),
      contenders.length > 0 && el('li', {}, `${listed(contenders.map(entry => `${entry.name} (${entry.description})`))}: `,
        el('code', {}, `contend run ${glossary.suite} --profile full -p impl=all`)),
      el('li', {}, 'Other settings: add ', el('code', {}, '-p NAME=VALUE'), '.', cores > 0 && ` No case had more than ${count(cores, 'core')}.`)));
}

function suiteAnswer(suite, answers, filter) {
  const glossary = glossaries.get(suite);
  const summaries = data.matchups.filter(matchup => matchup.suite === suite && matchup.keys.every(key => filter.has(key)));
  return el('section', {class: 'suite'},
    el('div', {class: 'heading'}, el('h2', {}, glossary ? `${suite}: ${glossary.question}` : suite),
      data.charts.length > 0 && el('a', {href: address.with({view: 'charts', suite}), 'aria-label': `All charts of ${suite}`}, 'All charts')),
    contests(answers).map(contest => [contestSentence(suite, contest), recordTable(suite, contest)]),
    summaries.length > 0 && el('div', {class: 'like'}, el('h3', {}, 'Like for like'), summaries.map(matchup => el('p', {}, matchup.sentence))),
    glossary && [unmeasured(glossary), meanings(glossary, data.keys.filter((key, index) => key.facets.suite === suite && filter.has(index)))]);
}

function overview(answersBySuite) {
  const list = el('dl', {class: 'overview'});
  const more = showFirst(list, [...answersBySuite], 24, ([suite, answers]) => el('div', {},
    el('dt', {}, el('a', {href: address.with({suite})}, glossaries.get(suite)?.question ?? suite)),
    el('dd', {}, contests(answers).map(contest => contestSentence(suite, contest)))));
  return el('section', {}, el('h2', {}, 'In short'), list, more);
}

/** Only a run of built-in suites has others that it could have run. */
function suitesNotRun() {
  const run = new Set(data.workloads.map(workload => workload.suite));
  const others = data.glossaries.filter(glossary => !run.has(glossary.suite));
  return others.length > 0 && others.length < data.glossaries.length && el('section', {},
    el('h2', {}, 'Questions that this run did not ask'),
    el('dl', {class: 'facts'}, others.map(glossary => [el('dt', {}, el('code', {}, `contend run ${glossary.suite}`)), el('dd', {}, glossary.question)])));
}
