format: 1
docs: {source: "package:slugify/slugify.py"}
targets: [pypi:python-slugify==6.0.0, pypi:python-slugify==6.0.1]
probe: {module: slugify, export: slugify}
claims:
  - id: regex_pattern
    option: regex_pattern
    says: regex pattern for allowed characters
    arms:
      - {options: {regex_pattern: "[a-z]+"}, input: room42, expect: {value: room}}
