// A differential flame graph: callers above callees, each as wide as its new time and coloured by its change.

function flameGraph(root) {
  const graph = el('div', {class: 'flame-graph'});
  const time = nanos => {
    const [factor, unit] = [[1e9, 's'], [1e6, 'ms'], [1e3, 'us']].find(([least]) => nanos >= least) ?? [1, 'ns'];
    return `${(nanos / factor).toPrecision(3)} ${unit}`;
  };
  const draw = (node, width) => {
    const change = (node.candidate - node.base) / Math.max(node.candidate, node.base);
    const tint = `var(${change > 0 ? '--slower' : '--faster'}) ${Math.min(100, Math.round(150 * Math.abs(change)))}%`;
    const says = `${node.name}: ${time(node.base)} to ${time(node.candidate)} for each operation`;
    return el('div', {style: `width: ${100 * node.candidate / width}%`},
      button(node.name.split('.').slice(-2).join('.'), () => show(node),
        {title: says, 'aria-label': says, style: `background: color-mix(in srgb, ${tint}, var(--panel))`}),
      el('div', {class: 'callees'}, node.children.map(child => draw(child, node.candidate))));
  };
  function show(node) {
    const hadFocus = graph.contains(document.activeElement);
    fill(graph, node !== root && button('Show all', () => show(root), {class: 'link'}), draw(node, node.candidate));
    if (hadFocus) graph.querySelector('button').focus();
  }
  show(root);
  return el('figure', {}, graph, el('figcaption', {},
    'Width is the new time for each operation. Red is slower and blue faster, noise included. Choose a frame to zoom in.'));
}
