<script>
  import { request } from '../lib/api.js';
  import { messages, statusLabels } from '../lib/messages.js';
  import { money, sum } from '../lib/money.js';
  import { notify } from '../lib/toast.svelte.js';
  import ExpenseDialog from './ExpenseDialog.svelte';
  import Filters from './Filters.svelte';

  let { policy } = $props();
  let expenses = $state([]);
  let filters = $state({ text: '', status: '', category: '' });
  let page = $state(0);
  let adding = $state(false);

  const matching = $derived(
    expenses
      .filter((e) => e.merchant.toLowerCase().includes(filters.text.toLowerCase()))
      .filter((e) => !filters.status || e.status === filters.status)
      .filter((e) => !filters.category || e.category === filters.category),
  );
  const pageCount = $derived(Math.ceil(matching.length / policy.pageSize));
  const shown = $derived(matching.slice(page * policy.pageSize, (page + 1) * policy.pageSize));
  const csv = $derived(matching.map((e) => [e.date, e.merchant, e.cents / 100].join(',')).join('\n'));

  async function refresh() {
    expenses = await request('GET', '/expenses');
  }

  async function submit(expense) {
    await request('POST', `/expenses/${expense.id}/submit`);
    await refresh();
    notify(messages.submitted);
  }

  async function remove(expense) {
    await request('DELETE', `/expenses/${expense.id}`);
    await refresh();
    notify(messages.deleted);
  }

  refresh();
</script>

<h1>My expenses</h1>
<div class="toolbar">
  <Filters bind:filters categories={Object.keys(policy.limits)} />
  <button onclick={() => (adding = true)}>New expense</button>
  <a download="expenses.csv" href="data:text/csv,{encodeURIComponent(csv)}">Export CSV</a>
</div>
<table class="expense-table">
  <thead><tr><th>Date</th><th>Merchant</th><th>Type</th><th>Amount</th><th>State</th><th>Actions</th></tr></thead>
  <tbody>
    {#each shown as expense (expense.id)}
      <tr data-testid="expense-row">
        <td class="date">{expense.date}</td>
        <td class="merchant">{expense.merchant}</td>
        <td>{expense.category}</td>
        <td class="amount">{money(expense.cents)}</td>
        <td><span class="badge">{statusLabels[expense.status]}</span></td>
        <td>
          {#if expense.status === 'draft'}
            <button onclick={() => submit(expense)}>Submit</button>
            <button onclick={() => remove(expense)}>Delete</button>
          {/if}
        </td>
      </tr>
    {/each}
  </tbody>
</table>
{#if expenses.length && !matching.length}<p>{messages.empty}</p>{/if}
<p>Total: <strong data-testid="total">{money(sum(matching))}</strong></p>
{#if page + 1 < pageCount}<button class="next-page" onclick={() => page++}>Next page</button>{/if}
{#if adding}<ExpenseDialog {policy} onclose={() => (adding = false)} onsaved={refresh} />{/if}
