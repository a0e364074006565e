class Markup extends String {}

function encode(value) {
  if (value instanceof Markup) return value;
  if (Array.isArray(value)) return value.map(encode).join('');
  return String(value ?? '').replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

/** A template tag that escapes every value, except the results of other `html` templates. */
export function html(strings, ...values) {
  return new Markup(String.raw({ raw: strings }, ...values.map(encode)));
}
