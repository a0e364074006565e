(async () => {
  const badge = document.querySelector('[role=status]');
  try {
    const response = await fetch('http://status.beacon.invalid/v1/pages/skerry');
    if (!response.ok) throw new Error(`status page answered ${response.status}`);
    badge.textContent = (await response.json()).summary;
  } catch {
    badge.textContent = 'Status unavailable';
  }
})();
