import { authenticate, register } from './accounts.js';
import { applyCoupon, describeCart, emptyCart, setQuantity } from './cart.js';
import { searchProducts } from './catalogue.js';
import { HttpError } from './http.js';
import { ordersOf, placeOrder } from './orders.js';
import { stockOf } from './stock.js';

function requireUser(session) {
  if (!session.user) throw new HttpError(401, 'Sign in first');
  return session.user;
}

export const routes = {
  'GET /api/health': () => ({ ok: true }),

  'GET /api/products': ({ query }) => {
    const found = searchProducts(query.get('q') ?? '', query.get('sort'));
    return found.map((product) => ({ ...product, stock: stockOf(product.id) }));
  },

  'GET /api/cart': ({ session }) => describeCart(session.cart),

  'POST /api/cart/items': ({ session: { cart }, body }) => {
    setQuantity(cart, body.id, (cart.items.get(body.id) ?? 0) + (body.quantity ?? 1));
    return describeCart(cart);
  },

  'PUT /api/cart/items': ({ session: { cart }, body }) => {
    setQuantity(cart, body.id, body.quantity);
    return describeCart(cart);
  },

  'POST /api/cart/coupon': ({ session: { cart }, body }) => {
    applyCoupon(cart, body.code);
    return describeCart(cart);
  },

  'POST /api/accounts': ({ body }) => register(body),

  'GET /api/session': ({ session }) => ({ user: session.user, cartCount: describeCart(session.cart).count }),

  'POST /api/session': ({ session, body }) => {
    session.user = authenticate(body);
    return { user: session.user };
  },

  'DELETE /api/session': ({ session }) => {
    session.user = null;
    return { user: null };
  },

  'GET /api/orders': ({ session }) => ordersOf(requireUser(session)),

  'POST /api/orders': ({ session, body }) => {
    const order = placeOrder(requireUser(session), session.cart, body);
    session.cart = emptyCart();
    return order;
  },
};
