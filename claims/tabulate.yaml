# Sentences that are true alone and false beside another option: the kind `interaction`.
# Each claim has an arm for either case.
format: 1
title: tabulate
docs:
  source: package:tabulate/__init__.py
  section: tabulate
targets: [pypi:tabulate==0.10.0]
probe: {module: tabulate, export: tabulate}   # in Python, the options are keyword arguments
claims:
  - id: floatfmt
    option: floatfmt
    says: floatfmt is a format specification used for columns which contain numeric data with a decimal point.
    known: the `pretty` format ignores it, by design, and the docstring names no exception
    arms:
      - name: alone
        options: {floatfmt: .1f}
        input: [[2.71828]]
        expect:
          value: "---\n2.7\n---"
      - name: in the pretty format
        options: {floatfmt: .1f, tablefmt: pretty}
        input: [[2.71828]]
        expect:
          value: "+-----+\n| 2.7 |\n+-----+"
        # A workaround is measured against the arm's `expect`, and reports say whether it works.
        workarounds:
          - name: the psql format
            options: {floatfmt: .1f, tablefmt: psql}

  - id: disable_numparse
    option: disable_numparse
    says: To completely disable number parsing (and alignment), use disable_numparse=True.
    known: beside `maxcolwidths`, cells are still read as numbers
    arms:
      - name: alone
        options: {disable_numparse: true, tablefmt: plain}
        input: [["1e3"]]
        expect: {value: "1e3"}
      - name: beside a column width
        options: {disable_numparse: true, tablefmt: plain, maxcolwidths: 30}
        input: [["12,345"]]
        expect: {value: "12,345"}
        control:                  # the same call without the other option
          options: {disable_numparse: true, tablefmt: plain}
          expect: {value: "12,345"}
