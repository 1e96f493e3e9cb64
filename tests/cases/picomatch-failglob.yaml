format: 1
docs: {source: "package:README.md"}
targets: [npm:picomatch@4.0.3, npm:picomatch@4.0.4]
probe: {module: picomatch, export: isMatch, args: [$inputs, $options]}
claims:
  # Shows that options reach the library.
  - id: nocase
    option: nocase
    says: Make matching case-insensitive.
    arms:
      - {options: {nocase: true}, input: [A.TXT, "*.txt"], expect: {value: true}}
  - id: failglob
    option: failglob
    says: Throws an error if no matches are found.
    arms:
      - options: {failglob: true}
        input: [notes.txt, "*.png"]
        expect: {"throws != null": true}
