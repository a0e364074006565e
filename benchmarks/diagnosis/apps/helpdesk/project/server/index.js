import express from 'express';
import nunjucks from 'nunjucks';
import { identify } from './auth.js';
import { config, messages, t } from './config.js';
import { api } from './routes/api.js';
import { pages } from './routes/pages.js';
import { reset } from './store.js';

const app = express();
nunjucks.configure('views', { express: app, autoescape: true });
Object.assign(app.locals, { t, config, messages });

app.get('/healthz', (req, res) => res.send('ok'));
app.use('/static', express.static('public', { fallthrough: false }));
app.use('/vendor', express.static('node_modules/vue/dist'));
app.use(express.json(), express.urlencoded({ extended: false }), identify);

if (process.env.NODE_ENV === 'test') {
  app.post('/__reset', (req, res) => {
    reset();
    res.sendStatus(204);
  });
}

app.use('/api', api);
app.use(pages);

app.use((error, req, res, next) => {
  if (error.status === 404) return res.sendStatus(404);
  console.error(error.message);
  if (req.originalUrl.startsWith('/api/')) return res.status(500).json({ error: error.message });
  res.status(500).render('error.njk', { detail: error.message });
});

app.listen(4420, '127.0.0.1', (error) => {
  if (error) throw error;
});
