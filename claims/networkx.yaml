# A probe file, for a call whose arguments are more than data, and an option that does nothing.
format: 1
title: networkx has_bridges
docs:
  source: package:networkx/algorithms/bridges.py   # docstrings are read, never imported
  section: has_bridges
targets: [pypi:networkx==2.8.6, pypi:networkx==2.8.7]
probe: ../probes/networkx/has_bridges.py
claims:
  # When an arm and its control agree, either the option is inert or the probe is blind. This
  # claim shows that options do reach the library. Without it, `root` would be inconclusive.
  - id: G
    option: G
    says: Decide whether a graph has any bridges.
    arms:
      - name: a lone edge, against a triangle
        options: {G: [[x, y]]}
        expect: {value: true}
        control:                  # `G` is required, so the control gives it another value
          options: {G: [[a, b], [b, c], [c, a]]}
          expect: {value: false}

  - id: root
    option: root
    says: If specified, only the bridges in the connected component containing this node will be considered.
    known:
      why: has_bridges never passes `root` on; mended in 2.8.7
      targets: [pypi:networkx<2.8.7]
    arms:
      - name: in a triangle, with a lone edge elsewhere
        options: {G: [[a, b], [b, c], [c, a], [x, y]], root: a}
        expect: {value: false}
