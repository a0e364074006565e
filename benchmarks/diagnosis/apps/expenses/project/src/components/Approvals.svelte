<script>
  import { request } from '../lib/api.js';
  import { messages } from '../lib/messages.js';
  import { money } from '../lib/money.js';
  import { notify } from '../lib/toast.svelte.js';

  let waiting = $state([]);

  async function refresh() {
    waiting = (await request('GET', '/expenses')).filter((e) => e.status === 'submitted');
  }

  async function decide(claim, action, message) {
    await request('POST', `/expenses/${claim.id}/${action}`);
    await refresh();
    notify(message);
  }

  refresh();
</script>

<h1>Waiting for approval</h1>
<ul class="queue">
  {#each waiting as claim (claim.id)}
    <li>
      {claim.merchant}, {money(claim.cents)}
      <button onclick={() => decide(claim, 'approve', messages.approved)}>Approve</button>
      <button onclick={() => decide(claim, 'reject', messages.rejected)}>Reject</button>
    </li>
  {/each}
</ul>
