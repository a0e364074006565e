export const users = [
  { email: 'ines@example.com', password: 'ledger-demo-1', name: 'Ines Duarte', role: 'employee' },
  { email: 'tomas@example.com', password: 'ledger-demo-2', name: 'Tomas Berg', role: 'approver' },
];

const rows = [
  ['2025-03-03', 'Nordic Rail', 'Travel', 12900, 'approved'],
  ['2025-03-04', 'Hotel Alster', 'Lodging', 16450, 'approved'],
  ['2025-03-05', 'Cafe Lumen', 'Meals', 1875, 'submitted'],
  ['2025-03-11', 'Paper & Co', 'Supplies', 4299, 'draft'],
  ['2025-03-18', 'Skyline Air', 'Travel', 84000, 'submitted'],
  ['2025-03-19', 'Trattoria Sole', 'Meals', 5420, 'rejected'],
  ['2025-03-24', 'City Cabs', 'Travel', 2360, 'draft'],
  ['2025-03-31', 'Harbour Inn', 'Lodging', 14200, 'submitted'],
];

export function seedExpenses() {
  return rows.map(([date, merchant, category, cents, status], i) => ({ id: i + 1, date, merchant, category, cents, status }));
}
