format: 1
docs: {source: "package:readme.md"}
targets: [npm:quick-lru@7.1.0, npm:quick-lru@7.2.0]
probe: probes/quick-lru.mjs
claims:
  - id: maxSize
    option: maxSize
    says: The maximum number of items before evicting the least recently used items.
    arms:
      - options: {maxSize: 3}
        input: [a, b, c, d, e]
        expect: {value: [c, d, e]}
        control: {options: {maxSize: 1}}
