<script>
  import { request } from '../lib/api.js';

  let { ondone } = $props();
  let email = $state('');
  let password = $state('');
  let error = $state('');

  async function submit(event) {
    event.preventDefault();
    try {
      await request('POST', '/session', { email, password });
      ondone();
    } catch (failure) {
      error = failure.message;
    }
  }
</script>

<h1>Sign in to Outlay</h1>
<form onsubmit={submit}>
  <label for="email">Work email</label>
  <input id="email" type="email" bind:value={email} />
  <label for="password">Password</label>
  <input id="password" type="password" bind:value={password} />
  <button>Sign in</button>
  {#if error}<p class="error" role="alert">{error}</p>{/if}
</form>
