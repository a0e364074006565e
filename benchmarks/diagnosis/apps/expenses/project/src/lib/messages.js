export const messages = {
  saved: 'Expense saved',
  submitted: 'Sent for approval',
  deleted: 'Draft deleted',
  approved: 'Claim approved',
  rejected: 'Claim rejected',
  empty: 'No expenses match these filters',
  noRate: 'Exchange rate unavailable',
};

export const statusLabels = {
  draft: 'Draft',
  submitted: 'Submitted',
  approved: 'Approved',
  rejected: 'Rejected',
};
