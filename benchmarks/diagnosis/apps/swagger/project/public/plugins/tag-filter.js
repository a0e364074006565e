// The stock filter is case-sensitive.
function TagFilterPlugin() {
  return {
    fn: {
      opsFilter: (groups, phrase) => groups.filter((_, tag) => tag.toLowerCase().includes(phrase.toLowerCase())),
    },
  };
}
