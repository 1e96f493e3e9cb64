import queryString from "query-string";

// A claim file cannot hold a function, so it names one.
const FUNCTIONS = { upperCase: (text) => text.toUpperCase() };

export default function observe({ types = {}, ...options }, input) {
  const named = Object.entries(types).map(([key, name]) => [key, FUNCTIONS[name]]);
  return queryString.parse(input, { ...options, types: Object.fromEntries(named) });
}
