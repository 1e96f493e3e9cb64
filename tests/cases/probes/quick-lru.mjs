import QuickLRU from "quick-lru";

// The keys that are left once all have been set, in order.
export default function observe(options, keys) {
  const cache = new QuickLRU(options);
  for (const key of keys) cache.set(key, true);
  return keys.filter((key) => cache.has(key));
}
