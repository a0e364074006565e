<script>
  import { request } from '../lib/api.js';
  import { messages } from '../lib/messages.js';
  import { money, toCents } from '../lib/money.js';
  import { convert, rateFor } from '../lib/rates.js';
  import { notify } from '../lib/toast.svelte.js';

  let { policy, onclose, onsaved } = $props();
  let dialog;
  let merchant = $state('');
  let category = $state('Meals');
  let amount = $state('');
  let currency = $state('EUR');
  let rate = $state(null);
  let error = $state('');

  const foreign = $derived(currency !== policy.homeCurrency);
  const cents = $derived(foreign ? convert(toCents(amount), rate, policy.foreignFeePercent) : toCents(amount));

  $effect(() => dialog.showModal());

  async function quote() {
    rate = null;
    if (!foreign) return;
    try {
      rate = await rateFor(currency);
    } catch {
      error = messages.noRate;
    }
  }

  async function save(event) {
    event.preventDefault();
    try {
      await request('POST', '/expenses', { merchant, category, cents });
      await onsaved();
      notify(messages.saved);
      dialog.close();
    } catch (failure) {
      error = failure.message;
    }
  }
</script>

<dialog bind:this={dialog} {onclose} aria-labelledby="dialog-title">
  <form onsubmit={save}>
    <h2 id="dialog-title">Add an expense</h2>
    <label for="merchant">Merchant</label>
    <input id="merchant" bind:value={merchant} />
    <label for="category">Category</label>
    <select id="category" bind:value={category}>
      {#each Object.keys(policy.limits) as name}<option>{name}</option>{/each}
    </select>
    <label for="amount">Amount</label>
    <input id="amount" inputmode="decimal" bind:value={amount} />
    <label for="currency">Currency</label>
    <select id="currency" bind:value={currency} onchange={quote}>
      <option>EUR</option><option>USD</option><option>GBP</option>
    </select>
    {#if foreign && rate}<p data-testid="converted">You get back {money(cents)}</p>{/if}
    {#if error}<p class="error" role="alert">{error}</p>{/if}
    <button disabled={foreign && !rate}>Save</button>
    <button type="button" onclick={() => dialog.close()}>Cancel</button>
  </form>
</dialog>
