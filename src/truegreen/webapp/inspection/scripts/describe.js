// What one element offers to a locator, and the state that it is in.
(element, kind, is) => {
  const get = (name) => element.getAttribute(name) ?? '';
  const tidy = (text) => (text ?? '').replace(/\s+/g, ' ').trim();
  const tag = element.localName;
  const type = tag === 'input' ? element.type : '';
  const hooks = ['id', 'class', 'name', 'href', 'src', 'title', 'for', 'placeholder', 'autocomplete'];
  const attributes = Object.fromEntries(
    element
      .getAttributeNames()
      .filter((name) => hooks.includes(name) || /^data-(?:test|cy|qa)/.test(name))
      .map((name) => [name, get(name)]),
  );
  if (type === 'radio' || type === 'checkbox') attributes.value = get('value');
  if (kind !== 'control' && kind !== 'clickable') {
    return { tag, attributes, states: is(element, ':modal, [aria-modal=true]') ? ['modal'] : [] };
  }

  const field = element.control ?? element; // a label speaks for its hidden field
  const isOn = (name) => get(`aria-${name}`) === 'true';
  const checkable = field.type === 'checkbox' || field.type === 'radio';
  const opens = tag === 'summary' ? String(element.parentElement.open) : get('aria-expanded');
  const states = {
    disabled: is(field, ':disabled') || element.closest('[aria-disabled=true]'),
    inert: element.closest('[inert]'),
    checked: checkable ? field.checked : isOn('checked'),
    mixed: (field.type === 'checkbox' && field.indeterminate) || get('aria-checked') === 'mixed',
    pressed: isOn('pressed'),
    selected: isOn('selected'),
    current: !['', 'false'].includes(get('aria-current')),
    expanded: opens === 'true',
    collapsed: opens === 'false',
    required: field.required || isOn('required'),
    readonly: (field.readOnly && !checkable) || isOn('readonly'),
    invalid: isOn('invalid'),
    multiple: element.multiple,
    editable: element.isContentEditable && !element.hasAttribute('role'),
    hidden: !element.checkVisibility({ visibilityProperty: true }),
  };

  const valueOf = () => {
    if (tag === 'select') return [...element.selectedOptions].map((one) => tidy(one.label)).join(', ');
    if (checkable || ['submit', 'button', 'reset', 'image', 'file'].includes(type)) return '';
    if (tag === 'input' || tag === 'textarea') return element.value;
    return element.isContentEditable ? element.innerText : get('aria-valuetext') || get('aria-valuenow');
  };
  return {
    tag,
    type,
    attributes,
    states: Object.keys(states).filter((name) => states[name]),
    label: tidy(get('aria-label') || element.labels?.[0]?.textContent),
    icon: element.querySelector('i[class], svg[class], span[class]:empty')?.getAttribute('class') ?? '',
    value: String(valueOf() ?? ''),
    options: tag === 'select' ? [...element.options].map((one) => tidy(one.label)) : [],
  };
}
