<script>
  import { money } from '../lib/money.js';

  let { policy } = $props();
  let distance = $state(0);
  let roundTrip = $state(false);

  const cents = $derived(Math.round(distance * (roundTrip ? 2 : 1) * policy.mileagePerKm * 100));
</script>

<h1>Mileage calculator</h1>
<label for="distance">Distance in km</label>
<input id="distance" type="number" bind:value={distance} />
<label><input type="checkbox" bind:checked={roundTrip} /> Round trip</label>
<p>Allowance: <output id="allowance">{money(cents)}</output></p>
