const TEMPLATE = `
  <style>
    :host { display: inline-flex; align-items: center; border: 1px solid var(--line); border-radius: 8px; }
    button { width: 2rem; height: 2rem; border: 0; background: none; font: inherit; cursor: pointer; }
    button:disabled { cursor: default; }
    .value { min-width: 1.5rem; text-align: center; }
  </style>
  <button class="less" aria-label="Decrease quantity">−</button>
  <span class="value"></span>
  <button class="more" aria-label="Increase quantity">+</button>
`;

/** `<quantity-stepper value="2">` fires `step` with the wanted quantity as its detail. */
class QuantityStepper extends HTMLElement {
  connectedCallback() {
    const value = Number(this.getAttribute('value'));
    const root = this.shadowRoot ?? this.attachShadow({ mode: 'open' });
    root.innerHTML = TEMPLATE;
    root.querySelector('.value').textContent = value;
    root.querySelector('.less').disabled = value <= 1;
    root.querySelector('.less').addEventListener('click', () => this.step(value - 1));
    root.querySelector('.more').addEventListener('click', () => this.step(value + 1));
  }

  step(quantity) {
    this.dispatchEvent(new CustomEvent('step', { detail: quantity, bubbles: true }));
  }
}

customElements.define('quantity-stepper', QuantityStepper);
