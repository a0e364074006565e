import { createApp } from '/vendor/vue.esm-browser.prod.js';
import { call, features, money, t } from './common.js';

const path = `/tickets/${document.querySelector('#ticket').dataset.id}`;

const CANNED = {
  'Ask for details': 'Could you tell us when this started?',
  'Suggest a restart': 'Please restart the device and try again.',
};

createApp({
  data: () => ({
    ticket: null,
    customer: null,
    customerFailed: false,
    draft: '',
    internal: false,
    preview: '',
    minutes: '',
    followUp: '',
    toast: '',
    error: '',
    features,
    CANNED,
  }),
  computed: {
    canSend() {
      return this.draft.trim().length > 0;
    },
  },
  async mounted() {
    this.ticket = await call(path);
    this.customer = await call(`${path}/customer`).catch(() => {
      this.customerFailed = true;
    });
  },
  methods: {
    t,
    money,
    async act(action, body, done) {
      try {
        this.ticket = await call(`${path}/${action}`, body);
        this.toast = done;
      } catch (error) {
        this.error = error.message;
      }
    },
    async send() {
      await this.act('replies', { body: this.draft, internal: this.internal }, 'Reply sent');
      this.draft = '';
    },
    resolve() {
      this.act('resolve', {}, 'Ticket resolved');
    },
    showPreview() {
      this.preview = Inkpad.render(this.draft);
    },
    print() {
      window.print();
    },
  },
  template: `
    <template v-if="ticket">
      <h1>#{{ ticket.id }} {{ ticket.subject }}</h1>
      <div class="toolbar actions">
        <span class="badge" data-testid="status">{{ t('status.' + ticket.status) }}</span>
        <button class="btn" @click="act('take', {}, 'Assigned to you')">{{ t('ticket.take') }}</button>
        <button class="btn" @click="print">{{ t('ticket.print') }}</button>
        <button class="btn" @click="act('escalate', {}, 'Priority raised')">{{ t('ticket.escalate') }}</button>
        <button class="btn" @click="resolve">{{ t('ticket.resolve') }}</button>
      </div>
      <p v-if="error" class="alert" role="alert">{{ error }}</p>
      <div class="columns">
        <section>
          <p class="card description">{{ ticket.description }}</p>
          <div v-for="reply in ticket.replies" class="card reply" :class="{ note: reply.internal }">
            <b>{{ reply.author }}</b>
            <p>{{ reply.body }}</p>
          </div>
          <form class="card composer" @submit.prevent="send">
            <select v-if="features.cannedReplies" aria-label="Canned reply" @change="draft = CANNED[$event.target.value]">
              <option></option>
              <option v-for="(text, name) in CANNED">{{ name }}</option>
            </select>
            <textarea v-model="draft" aria-label="Your message" rows="3"></textarea>
            <label><input v-model="internal" type="checkbox"> Internal note</label>
            <button type="button" class="btn" @click="showPreview">Preview</button>
            <button class="btn primary" :disabled="!canSend">{{ t('ticket.send') }}</button>
            <div v-if="preview" class="preview" v-html="preview"></div>
          </form>
        </section>
        <aside>
          <dl class="card facts">
            <dt>Priority</dt><dd>{{ ticket.priority }}</dd>
            <dt>Assignee</dt><dd>{{ ticket.assignee ?? t('ticket.unassigned') }}</dd>
            <dt>Target</dt><dd class="sla-target">{{ t('ticket.target', { hours: ticket.sla.hours }) }}</dd>
          </dl>
          <div class="card customer">
            <p v-if="customerFailed" class="muted">Customer details are unavailable.</p>
            <p v-else-if="customer"><b>{{ customer.company }}</b> <span class="plan">{{ customer.plan }}</span></p>
            {{ ticket.requester }}
          </div>
          <div class="card">
            <label>Minutes spent <input v-model="minutes" size="4"></label>
            <button class="btn" @click="act('time', { minutes }, 'Time logged')">Log time</button>
            <p>Billable: <output id="charge">{{ money(ticket.charge) }}</output></p>
            <label>Follow up on <input v-model="followUp" type="date"></label>
            <button class="btn" @click="act('follow-up', { date: followUp }, 'Reminder set')">Remind me</button>
          </div>
        </aside>
      </div>
      <div class="toasts"><div v-if="toast" class="toast" role="status">{{ toast }}</div></div>
    </template>`,
}).mount('#ticket');
