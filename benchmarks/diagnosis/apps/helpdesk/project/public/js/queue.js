import { createApp } from '/vendor/vue.esm-browser.prod.js';
import { call, t } from './common.js';

createApp({
  data: () => ({ result: null, failed: false, status: '', q: '', page: 1 }),
  watch: {
    status() {
      this.go(1);
    },
    q() {
      clearTimeout(this.typing);
      this.typing = setTimeout(() => this.go(1), 400);
    },
  },
  mounted() {
    this.go(1);
  },
  methods: {
    t,
    async go(page) {
      this.page = page;
      const query = new URLSearchParams({ status: this.status, q: this.q, page });
      try {
        this.result = await call(`/tickets?${query}`);
      } catch {
        this.failed = true;
      }
    },
  },
  template: `
    <h1>{{ t('nav.queue') }}</h1>
    <div class="toolbar">
      <input v-model="q" type="search" :placeholder="t('queue.search')">
      <select id="status-filter" v-model="status" aria-label="Status">
        <option value="">All</option>
        <option v-for="s in ['open', 'pending', 'resolved']" :value="s">{{ t('status.' + s) }}</option>
      </select>
      <a class="btn" href="/tickets/new">{{ t('new.title') }}</a>
    </div>
    <p v-if="failed" class="alert">{{ t('queue.failed') }}</p>
    <p v-else-if="!result" class="muted">Loading...</p>
    <p v-else-if="!result.total" class="muted">{{ t('queue.empty') }}</p>
    <template v-else>
      <table class="tickets">
        <thead><tr><th>No.</th><th>Subject</th><th>Priority</th><th>Status</th><th>Assignee</th></tr></thead>
        <tbody>
          <tr v-for="item in result.items" :key="item.id" class="ticket-row">
            <td>{{ item.id }}</td>
            <td><a :href="'/tickets/' + item.id">{{ item.subject }}</a></td>
            <td>{{ item.priority }}</td>
            <td><span class="badge">{{ t('status.' + item.status) }}</span></td>
            <td>{{ item.assignee ?? t('ticket.unassigned') }}</td>
          </tr>
        </tbody>
      </table>
      <div class="toolbar pager">
        <button class="btn" :disabled="page === 1" @click="go(page - 1)">Previous</button>
        <span class="range">{{ t('queue.range', result) }}</span>
        <button class="btn" :disabled="result.to >= result.total" @click="go(page + 1)">Next</button>
      </div>
    </template>`,
}).mount('#queue');
