const euros = new Intl.NumberFormat('en-IE', { style: 'currency', currency: 'EUR' });

export const money = (cents) => euros.format(cents / 100);

export const toCents = (text) => Math.round(Number(text) * 100);

export const sum = (expenses) => expenses.reduce((total, e) => total + e.cents, 0);
