format: 1
docs: {source: "package:tabulate/__init__.py"}
targets: [pypi:tabulate==0.9.0, pypi:tabulate==0.10.0]
probe: {module: tabulate, export: tabulate}
claims:
  - id: maxcolwidth
    option: maxcolwidth
    says: Use the parameter maxcolwidth to provide a list of maximal column widths
    arms:
      - options: {tablefmt: plain, maxcolwidth: [4]}
        input: [[red fox]]
        expect: {value: "red\nfox"}
