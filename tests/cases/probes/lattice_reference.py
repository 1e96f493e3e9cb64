import networkx


def observe(options, input):
    lattice = networkx.lattice_reference(networkx.circulant_graph(*input), **options)
    return sorted(sorted(edge) for edge in lattice.edges)
