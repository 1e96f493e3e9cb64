import networkx


def observe(options, input):
    # A claim file holds only data, so the graph arrives as its edges.
    return networkx.has_bridges(**{**options, "G": networkx.Graph(options["G"])})
