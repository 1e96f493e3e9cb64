format: 1
docs: {source: "package:readme.md"}
targets: [npm:query-string@6.8.2, npm:query-string@6.8.3]
probe: {module: query-string, export: parse}
claims:
  - id: parseNumbers
    option: parseNumbers
    says: Parse the value as a number type instead of string type if it's a number.
    default: false
    arms:
      - name: alone
        options: {parseNumbers: true}
        input: page=4
        expect: {value: {page: 4}}
      - name: in a list with commas
        options: {parseNumbers: true, arrayFormat: comma}
        input: page=4&ids=7,8
        expect: {value: {page: 4, ids: [7, 8]}}
