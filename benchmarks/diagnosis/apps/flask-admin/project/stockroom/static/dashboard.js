const DEBOUNCE_MS = 1500;
const output = document.getElementById("stock-value");
let timer;

async function showValuation() {
  const response = await fetch("/admin/valuation");
  const body = await response.json();
  output.textContent = body.value;
}

document.getElementById("recalculate").addEventListener("click", () => {
  output.textContent = "Calculating...";
  clearTimeout(timer);
  timer = setTimeout(showValuation, DEBOUNCE_MS);
});
