export const TECHNICIAN = { email: 'noor@lantern.invalid', password: 'lantern-tech', name: 'Noor Haddad' };
export const LEAD = { email: 'ivo@lantern.invalid', password: process.env.E2E_LEAD_PASSWORD! };

export const TICKETS = { vpn: 1001, invoice: 1002, outage: 1004, seat: 1007 };
export const SEEDED = 12;
export const PAGE_SIZE = 5;
export const HOURLY_RATE = 80;

export const TEXT = {
  badPassword: 'That password is not right.',
  waiting: 'Waiting on customer',
  noArticles: 'No articles found. Try fewer words.',
};
