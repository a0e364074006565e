export const products = [
  { id: 'house', name: 'House Blend', notes: 'Cocoa, hazelnut, brown sugar', price: 1200, colour: '#b5653a' },
  { id: 'guji', name: 'Ethiopia Guji', notes: 'Blueberry, jasmine, honey', price: 1850, colour: '#5f62a8' },
  { id: 'huila', name: 'Colombia Huila', notes: 'Red apple, caramel, orange', price: 1575, colour: '#c2493d' },
  { id: 'decaf', name: 'Evening Decaf', notes: 'Cocoa, malt, fig', price: 950, colour: '#3f7a78' },
  { id: 'nyeri', name: 'Kenya Nyeri', notes: 'Blackcurrant, grapefruit', price: 2100, colour: '#8c3f68' },
  { id: 'geisha', name: 'Panama Geisha', notes: 'Bergamot, peach, white tea', price: 4200, colour: '#c2952c' },
];

const ORDERINGS = new Map([
  ['price-asc', (a, b) => a.price - b.price],
  ['price-desc', (a, b) => b.price - a.price],
  ['name', (a, b) => a.name.localeCompare(b.name)],
]);

export function findProduct(id) {
  return products.find((product) => product.id === id);
}

export function searchProducts(text, sort) {
  const needle = text.trim().toLowerCase();
  const found = products.filter(({ name, notes }) => `${name} ${notes}`.toLowerCase().includes(needle));
  return ORDERINGS.has(sort) ? found.sort(ORDERINGS.get(sort)) : found;
}
