import { config } from './config.js';

const base = process.env.DIRECTORY_URL ?? config.directory.url;

export async function lookUpCustomer(email) {
  const response = await fetch(`${base}/customers/${email.split('@')[1]}`);
  if (response.status === 404) return null;
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
