format: 1
title: Every key of format 1
note: Never edit this file. It stands for the files that users have stored.
docs: {source: "https://docs.invalid/options.md", section: [Options], language: js}
targets: ["npm:word-wrap@1.2.5"]
with: [ms@2.1.3]
build: false
probes:
  wrap: {module: word-wrap, export: default, args: [$input, $options]}
probe: wrap
env: {FIXED: "1"}
timeout: 20
network: offline
confined: false
search:
  values: {width: [2, 4]}
  inputs: [one two]
claims:
  - id: indent
    option: indent
    says: The string to use at the beginning of each line.
    owner: wrap
    file: README.md
    line: 51
    anchor: optionsindent
    since: "1.0"
    note: A note.
    known: {why: not beside newline, targets: ["npm:word-wrap@<2"]}
    probe: wrap
    arms:
      - options: {indent: ">", width: 4, trim: true}
        input: one two
        expect: {value: ">one\n>two"}
        unchanged: ["contains(value, 'two')"]
      - name: beside newline
        probe: wrap
        options: {indent: ">", width: 4, trim: true, newline: "|"}
        input: one two
        expect: {value: ">one |>two"}
        control:
          options: {width: 4, trim: true, newline: "|"}
          input: one two
          expect: {throws: null}
        workarounds:
          - {name: indent the newline, options: {indent: ">", width: 4, newline: "|>"}, input: one two}
  - {id: trim, option: trim, says: "Default: false", default: false, arms: [{input: "a "}]}
  - {id: cut, option: cut, says: Old words., reworded: New words.}
  - {id: gone, option: gone, says: Gone., removed: true}
  - {id: escape, option: escape, says: A function., skip: needs a function}
  - {id: width, option: width, says: The width.}
