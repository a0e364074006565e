<script>
  import Approvals from './components/Approvals.svelte';
  import Expenses from './components/Expenses.svelte';
  import Mileage from './components/Mileage.svelte';
  import SignIn from './components/SignIn.svelte';
  import { request } from './lib/api.js';
  import { toast } from './lib/toast.svelte.js';

  const pages = { '/': Expenses, '/mileage': Mileage, '/approvals': Approvals };
  const Page = pages[location.pathname] ?? Expenses;
  let user = $state();
  let policy = $state();

  async function load() {
    try {
      [user, policy] = await Promise.all([request('GET', '/me'), request('GET', '/policy')]);
    } catch {
      user = null;
    }
  }

  async function signOut() {
    await request('DELETE', '/session');
    user = null;
  }

  load();
</script>

{#if user}
  <header>
    <strong>Outlay</strong>
    <nav>
      <a href="/">Expenses</a>
      <a href="/mileage">Mileage</a>
      {#if user.role === 'approver'}<a href="/approvals">Approvals</a>{/if}
    </nav>
    <span id="current-user">{user.name}</span>
    <button onclick={signOut}>Sign out</button>
  </header>
  <main><Page {policy} /></main>
{:else if user === null}
  <main><SignIn ondone={load} /></main>
{/if}
{#if toast.text}<div class="toast" role="status">{toast.text}</div>{/if}
