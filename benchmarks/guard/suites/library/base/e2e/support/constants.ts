export const LOAN_DAYS = 21;
export const MAX_LOANS = 5;
export const SEARCH_WAIT = 4_000;

export const MEMBER = { card: '2001-0042', pin: '7316', name: 'Odile Brandt' };

export const MESSAGES = {
  badPin: 'Card number or PIN is wrong',
  borrowed: 'Enjoy your book',
  returned: 'Thanks for returning it',
  limitReached: `You can borrow ${MAX_LOANS} books at a time`,
} as const;
