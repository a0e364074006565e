function row(station) {
  return `<tr>
    <td class="name">${station.name}</td>
    <td class="free">${station.free}</td>
  </tr>`;
}

async function showStations() {
  const response = await fetch('/api/stations');
  if (!response.ok) return;
  const stations = await response.json();
  document.getElementById('stations').innerHTML = stations.map(row).join('');
}

showStations();
