const HOUR = 3600 * 1000;

export const staff = [
  { id: 1, name: 'Noor Haddad', email: 'noor@lantern.invalid', password: 'lantern-tech', role: 'technician' },
  { id: 2, name: 'Ivo Brandt', email: 'ivo@lantern.invalid', password: 'lantern-lead', role: 'lead' },
];

// subject, requester, priority, status, assignee, age in hours
const SEED = [
  ['VPN drops every hour', 'mara@oakline.invalid', 'high', 'open', null, 3],
  ['Invoice shows the wrong address', 'tom@brightmill.invalid', 'normal', 'open', 2, 30],
  ['Printer on floor 2 is jammed', 'li@oakline.invalid', 'low', 'pending', 1, 50],
  ['Mail server is down', 'sam@corvid.invalid', 'urgent', 'open', 2, 5],
  ['Reset my password', 'ana@brightmill.invalid', 'normal', 'resolved', 1, 90],
  ['Laptop battery swells', 'joe@corvid.invalid', 'high', 'pending', 1, 20],
  ['Add a seat to our plan', 'mara@oakline.invalid', 'low', 'open', null, 10],
  ['VPN client will not install', 'tom@brightmill.invalid', 'normal', 'open', null, 2],
  ['Refund for a double charge', 'sam@corvid.invalid', 'high', 'resolved', 2, 120],
  ['Shared drive is read-only', 'li@oakline.invalid', 'normal', 'open', 1, 6],
  ['Monitor flickers', 'ana@brightmill.invalid', 'low', 'open', null, 1],
  ['Calendar invites arrive late', 'joe@corvid.invalid', 'normal', 'pending', 2, 40],
];

export const articles = [
  { slug: 'vpn-setup', title: 'Set up the VPN', body: 'Install the client, then sign in with your work address.' },
  { slug: 'vpn-drops', title: 'When the VPN keeps dropping', body: 'Turn off power saving for the network card.' },
  { slug: 'invoices', title: 'Find an old invoice', body: 'Invoices are kept for seven years under Billing.' },
];

export const db = { tickets: [] };

export function addTicket(fields) {
  const id = 1001 + db.tickets.length;
  const ticket = { id, status: 'open', assigneeId: null, createdAt: Date.now(), replies: [], minutes: 0, ...fields };
  db.tickets.push(ticket);
  return ticket;
}

export function reset() {
  db.tickets = [];
  for (const [subject, requester, priority, status, assigneeId, age] of SEED) {
    const description = `${subject}. Could you take a look?`;
    addTicket({ subject, requester, priority, status, assigneeId, description, createdAt: Date.now() - age * HOUR });
  }
}

reset();
