// The data in the page. What is bulky has a line of JSON for each item, which is parsed only when it is needed.

const data = JSON.parse(document.getElementById('data-index').textContent);
const linesByBlock = new Map();

function deferred(block, line) {
  if (!linesByBlock.has(block)) {
    linesByBlock.set(block, document.getElementById(`data-${block}`).textContent.split('\n'));
  }
  return JSON.parse(linesByBlock.get(block)[line]);
}

/** Offers one of the page's CSV files, whole, whatever the filters. */
function csvButton(name, filter) {
  return button(`Download ${name}${filter.narrows ? ', unfiltered' : ''}`, () => {
    const text = deferred('files', data.files.indexOf(name));
    const address = URL.createObjectURL(new Blob([text], {type: 'text/csv'}));
    el('a', {href: address, download: name}).click();
    setTimeout(() => URL.revokeObjectURL(address), 60_000);
  });
}
