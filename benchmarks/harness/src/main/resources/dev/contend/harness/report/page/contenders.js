// A contender's name with its marker, the same as in every chart.

const darkScheme = matchMedia('(prefers-color-scheme: dark)');
const stylesByContender = new Map(data.contenders.map(contender => [contender.name, contender.style]));

function contenderName(name) {
  const style = stylesByContender.get(name);
  return el('span', {class: 'contender'}, style && ContendChart.swatch(style, darkScheme.matches), name);
}
