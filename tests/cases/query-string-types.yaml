format: 1
docs: {source: "package:readme.md"}
targets: [npm:query-string@9.3.0, npm:query-string@9.3.1]
probe: probes/query-string-types.mjs
claims:
  - id: types
    option: types
    says: You can also provide a custom function to transform the value.
    arms:
      - name: alone
        options: {types: {tags: upperCase}}
        input: tags=red,blue
        expect: {value.tags: "RED,BLUE"}
      # The sentence leaves open whether that gives one string or a list.
      - name: in a list with commas
        options: {types: {tags: upperCase}, arrayFormat: comma}
        input: tags=red,blue
        expect:
          "contains(to_string(value.tags), 'RED')": true
