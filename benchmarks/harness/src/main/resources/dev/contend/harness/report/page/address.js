// All that the reader has chosen is in the URL's fragment, which a file: URL may change too.

const address = {
  read: () => new URLSearchParams(location.hash.slice(1)),

  /** The fragment with some settings replaced. A setting is a value, a list of values, or null for none. */
  with(changes) {
    const settings = address.read();
    for (const [name, values] of Object.entries(changes)) {
      settings.delete(name);
      [values ?? []].flat().forEach(value => settings.append(name, value));
    }
    return `#${settings}`;
  },

  /** A step that `opens` a result's details is marked, so that closing them can take it back. */
  go(changes, {replace = false, opens = false} = {}) {
    history[replace ? 'replaceState' : 'pushState']({opens}, '', address.with(changes));
    dispatchEvent(new Event('hashchange'));
  },
};

/** A link to the charts of one workload. */
function chartsLink(workload, label = 'Charts') {
  return data.workloads[workload].charted && el('a', {
    class: 'to-charts',
    href: address.with({view: 'charts', workload, result: null}),
    'aria-label': `${label} of ${data.workloads[workload].fullName}`,
    'data-focus': `charts ${workload}`,
  }, label);
}
