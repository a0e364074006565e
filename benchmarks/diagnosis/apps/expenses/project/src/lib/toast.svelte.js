export const toast = $state({ text: '' });
let timer;

export function notify(text) {
  toast.text = text;
  clearTimeout(timer);
  timer = setTimeout(() => (toast.text = ''), 5000);
}
