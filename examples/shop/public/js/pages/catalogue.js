import { api } from '../api.js';
import { money, plural } from '../format.js';
import { html } from '../html.js';
import { showCartCount, showError } from '../layout.js';

function productCard(product) {
  const action =
    product.stock > 0
      ? html`<button data-add="${product.id}">Add to cart</button>`
      : html`<button disabled>Sold out</button>`;
  return html`
    <li class="product-card">
      <div class="bag" style="--colour: ${product.colour}"></div>
      <h2>${product.name}</h2>
      <p class="muted">${product.notes}</p>
      <div class="buy">
        <span class="price">${money(product.price)}</span>
        ${action}
      </div>
    </li>
  `;
}

export async function cataloguePage(main) {
  main.innerHTML = html`
    <h1>Freshly roasted coffee</h1>
    <form class="toolbar" role="search">
      <input type="search" name="q" aria-label="Search coffee" placeholder="Name or tasting note" />
      <button>Search</button>
      <span id="result-count" class="muted"></span>
      <select name="sort" aria-label="Sort by">
        <option value="featured">Featured</option>
        <option value="price-asc">Price: low to high</option>
        <option value="price-desc">Price: high to low</option>
        <option value="name">Name</option>
      </select>
    </form>
    <ul class="products"></ul>
  `;
  const form = main.querySelector('form');
  const list = main.querySelector('.products');
  let latest = 0;

  async function load() {
    const ticket = ++latest;
    const products = await api('GET', `/products?${new URLSearchParams(new FormData(form))}`);
    if (ticket !== latest) return;
    main.querySelector('#result-count').textContent = plural(products.length, 'coffee');
    list.innerHTML = products.length
      ? html`${products.map(productCard)}`
      : html`<li class="empty">No coffee matches your search.</li>`;
  }

  async function addToCart(id) {
    const cart = await api('POST', '/cart/items', { id });
    showCartCount(cart.count);
  }

  form.addEventListener('submit', (event) => {
    event.preventDefault();
    load().catch(showError);
  });
  form.elements.sort.addEventListener('change', () => load().catch(showError));
  list.addEventListener('click', ({ target }) => {
    if (target.dataset.add) addToCart(target.dataset.add).catch(showError);
  });
  await load();
}
