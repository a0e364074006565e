import { defineConfig } from 'vite';
import { plannerApi } from './server/api';

const listen = { host: '127.0.0.1', port: 4330, strictPort: true };

export default defineConfig({
  plugins: [plannerApi()],
  server: listen,
  preview: listen,
});
