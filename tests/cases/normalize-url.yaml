format: 1
docs: {source: "package:readme.md"}
targets: [npm:normalize-url@1.6.0, npm:normalize-url@1.6.1]
probe: {module: normalize-url}
claims:
  # Only the example has this name. The heading above it has the one that works.
  - id: ignoredQueryParameters
    option: ignoredQueryParameters
    says: "ignoredQueryParameters: ['ref']"
    arms:
      - options: {ignoredQueryParameters: [ref]}
        input: http://example.org/p?keep=1&ref=mail
        expect: {value: "http://example.org/p?keep=1"}
        control:
          options: {removeQueryParameters: [ref]}
          expect: {value: "http://example.org/p?keep=1"}
