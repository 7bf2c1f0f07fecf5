// Builds elements. A string only ever becomes a text node, so no name from an input file is read as markup.

function el(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, '');
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  fill(element, children);
  return element;
}

/** Children may be nested in arrays; false and null are left out. */
function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(child => child !== false && child != null));
}

function button(label, onclick, attributes = {}) {
  return el('button', {type: 'button', onclick, ...attributes}, label);
}

function count(number, noun) {
  return `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;
}

/** A fold whose content is built when it first opens. */
function fold(summary, content) {
  const details = el('details', {}, el('summary', {}, summary));
  details.addEventListener('toggle', () => details.append(content()), {once: true});
  return details;
}

/** Puts the first items into `list`, and returns the button that adds more. */
function showFirst(list, items, step, render) {
  let shown = 0;
  const more = button('', () => {
    const added = addSome()[0];
    added.tabIndex = -1;
    added.focus();
  }, {class: 'more'});
  function addSome() {
    const added = items.slice(shown, shown + step).map((item, index) => render(item, shown + index));
    list.append(...added);
    shown += added.length;
    const left = items.length - shown;
    more.hidden = left === 0;
    more.textContent = left > step ? `Show ${step} more of ${left.toLocaleString('en')}` : `Show ${left} more`;
    return added;
  }
  addSome();
  return more;
}

/** Runs something that rebuilds the page, and gives the focus back to the control with the same `data-focus`. */
function keepingFocus(rebuild) {
  const focused = document.activeElement;
  rebuild();
  if (focused && !focused.isConnected) {
    const controls = [...document.querySelectorAll('[data-focus]')];
    const same = controls.find(control => control.dataset.focus === focused.dataset.focus);
    (same ?? document.querySelector('#views [aria-current]')).focus({preventScroll: true});
  }
}

function warningList(warnings) {
  return warnings.length > 0 && el('ul', {class: 'marks'}, warnings.map(warning => el('li', {}, warning)));
}

function noteList(notes) {
  return notes.length > 0 && el('ul', {class: 'notes'}, notes.map(note => el('li', {}, note)));
}
