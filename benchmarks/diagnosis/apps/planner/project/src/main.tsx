import { createRoot } from 'react-dom/client';
import { App } from './App';
import { loadBranding, track } from './telemetry';
import './styles.css';

loadBranding();
track('page_view');

createRoot(document.getElementById('root')!).render(<App />);
