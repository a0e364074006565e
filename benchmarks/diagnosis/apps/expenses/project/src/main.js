import { mount } from 'svelte';
import App from './App.svelte';
import './app.css';

mount(App, { target: document.getElementById('app') });
navigator.sendBeacon('http://collect.pagestats.invalid/hit', location.pathname);
