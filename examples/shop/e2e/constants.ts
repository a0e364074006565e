export const PRODUCTS = {
  house: { id: 'house', name: 'House Blend', price: '$12.00' },
  guji: { id: 'guji', name: 'Ethiopia Guji', price: '$18.50' },
  geisha: { id: 'geisha', name: 'Panama Geisha', price: '$42.00' },
};

export const COUPON = 'WELCOME10';
export const SHIPPING_FEE = '$4.95';
export const TEST_CARD = '4242 4242 4242 4242';
export const ADDRESS = { name: 'Grace Miller', street: '12 Orchard Lane', postcode: '97205' };

export const MESSAGES = {
  noResults: 'No coffee matches your search.',
  emptyCart: 'Your cart is empty.',
  badCoupon: 'That code is not valid',
  badLogin: 'Wrong email or password',
  orderPlaced: 'Thank you for your order',
  noOrders: 'You have no orders yet.',
};
