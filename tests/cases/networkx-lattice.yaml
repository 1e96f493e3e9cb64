format: 1
docs: {source: "package:networkx/algorithms/smallworld.py", section: lattice_reference}
targets: [pypi:networkx==3.6.1]
with: [numpy==2.4.6]
probe: probes/lattice_reference.py
claims:
  - id: niter
    option: niter
    says: An edge is rewired approximately niter times.
    default: 1
    arms:
      - {options: {seed: 7, niter: 2}, input: [10, [1, 4]]}
