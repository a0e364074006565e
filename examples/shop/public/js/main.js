import { api } from './api.js';
import { renderLayout, showError } from './layout.js';
import { cartPage } from './pages/cart.js';
import { cataloguePage } from './pages/catalogue.js';
import { checkoutPage } from './pages/checkout.js';
import { loginPage } from './pages/login.js';
import { ordersPage } from './pages/orders.js';

const pages = {
  '/': cataloguePage,
  '/cart': cartPage,
  '/checkout': checkoutPage,
  '/login': loginPage,
  '/orders': ordersPage,
};

const session = await api('GET', '/session');
const main = renderLayout(document.querySelector('#app'), session);
pages[location.pathname](main).catch(showError);
