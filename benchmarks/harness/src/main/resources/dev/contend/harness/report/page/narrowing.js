// The standing of a case among the contenders that the filters keep.

function nameOf(result) {
  return keyOf(result).facets.contender;
}

function times(ratio) {
  return `${ratio.toLocaleString('en', {minimumSignificantDigits: 3, maximumSignificantDigits: 3})}x`;
}

function listed(names) {
  return new Intl.ListFormat('en-GB').format(names);
}

/** How far `ahead`, which has the better score, leads `behind`. */
function leadOf(standing, ahead, behind) {
  const [first, second] = [ahead, behind].map(result => standing.order.indexOf(result));
  const scores = [ahead, behind].map(result => data.results[result].value);
  const [kind, ratio, interval] = standing.leads[first][second - first - 1] ?? ['unsure', Math.max(...scores) / Math.min(...scores), ''];
  return {kind, ratio: Number.isFinite(ratio) ? ratio : null, interval, behind};
}

function margin(answer, lead) {
  if (!lead.ratio) return `ahead of ${nameOf(lead.behind)}`;
  return answer.margin.replace('{times}', times(lead.ratio)).replace('{loser}', () => nameOf(lead.behind))
    + ` (${lead.interval ? `${data.confidence} interval ${lead.interval}` : 'no interval'})`;
}

/** Adds `ranked`, the results that are kept. Where that is not all, the verdict is found anew. */
function narrowStanding(answer, standing, filter) {
  const ranked = standing.order.filter(result => filter.has(data.results[result].key));
  const marksOf = best => standing.marks.filter(mark => best.some(result => mark.startsWith(`${nameOf(result)} `)));
  if (ranked.length === standing.order.length) return {...standing, ranked, marks: marksOf(standing.best)};
  const leads = ranked.slice(1).map(result => leadOf(standing, ranked[0], result));
  const open = leads.filter(lead => lead.kind === 'undecided');
  const best = [...ranked.slice(0, 1), ...leads.filter(lead => lead.kind === 'tie').map(lead => lead.behind)];
  const tie = open.length === 0 && best.length > 1;
  return {
    ...standing, ranked, best, tie,
    narrowed: true,
    undecided: open.length > 0,
    clear: leads.length > 0 && leads.every(lead => lead.kind === 'clear'),
    marks: marksOf(best),
    verdict: open.length > 0 ? `undecided against ${listed(open.map(lead => nameOf(lead.behind)))}; it scored ${margin(answer, open[0])}`
      : tie ? 'a tie' : leads.length > 0 ? margin(answer, leads[0]) : 'the only one that the filters keep',
  };
}

function narrowHeadline(answer, standings) {
  if (standings.every(standing => standing.ranked.length === 1)) return 'The filters leave it no rival.';
  if (standings.length > 1) return `${outcomes(standings, answer.wins)}.`;
  const [{best, tie, clear, verdict}] = standings;
  if (best.length === 0) return `${verdict}.`;
  return tie ? `A tie between ${listed(best.map(nameOf))}.` : `${nameOf(best[0])}${clear ? ` ${answer.wins}` : ''}: ${verdict}.`;
}

/** Such as "a is fastest in 3 of 6 cases, b in 1; 1 tie; 1 undecided". */
function outcomes(standings, wins) {
  const winners = [...Map.groupBy(standings.filter(standing => standing.clear), standing => nameOf(standing.best[0]))]
    .sort(([, a], [, b]) => b.length - a.length);
  const cases = count(standings.length, 'case');
  return [
    winners.length === 0 ? `No clear winner in ${cases}` : winners.slice(0, 3).map(([name, won], place) =>
      place === 0 ? `${name} ${wins} in ${won.length} of ${cases}` : `${name} in ${won.length}`).join(', '),
    winners.length > 3 && `others in ${winners.slice(3).flatMap(([, won]) => won).length}`,
    ...withoutWinner(standings),
  ].filter(Boolean).join('; ');
}

function withoutWinner(standings) {
  const reasons = Map.groupBy(standings.filter(standing => !standing.clear), standing =>
    standing.order.length === 0 ? 'on too busy a machine' : standing.ranked.length === 1 ? 'with no rival'
      : standing.tie ? 'tied' : standing.undecided ? 'undecided' : 'with too few forks to be sure');
  return [...reasons].map(([reason, alike]) => `${alike.length} ${reason}`);
}

function narrowAnswer(answer, filter) {
  const standings = answer.standings.filter(standing => filter.hasAny(standing.keys))
    .map(standing => narrowStanding(answer, standing, filter))
    .filter(standing => standing.ranked.length > 0 || !standing.narrowed);
  const whole = standings.length === answer.standings.length && !standings.some(standing => standing.narrowed);
  return {
    ...answer, standings,
    suite: data.workloads[answer.workload].suite,
    headline: whole || standings.length === 0 ? answer.headline : narrowHeadline(answer, standings),
    flips: whole ? answer.flips : [],
  };
}
