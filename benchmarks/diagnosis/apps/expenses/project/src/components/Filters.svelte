<script>
  import { statusLabels } from '../lib/messages.js';

  let { filters = $bindable(), categories } = $props();
</script>

<input id="search" type="search" placeholder="Search merchants" bind:value={filters.text} />
<label for="status-filter">Status</label>
<select id="status-filter" bind:value={filters.status}>
  <option value="">Any</option>
  {#each Object.entries(statusLabels) as [value, label]}<option {value}>{label}</option>{/each}
</select>
<select data-testid="category-filter" aria-label="Filter by type" bind:value={filters.category}>
  <option value="">All types</option>
  {#each categories as category}<option>{category}</option>{/each}
</select>
