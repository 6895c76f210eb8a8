"""Networks inside kernels, GPs on graphs, and DPPs over labels. autograd supplies the gradients."""

from .bins import Bins
from .graph_gp import GraphGP
from .graphs import Graph, general_graph, superpixel_graph
from .kernel import DeepKernel
from .meshes import mesh_graph
from .multilabel import MultiLabelDPP
from .network import Network
from .storage import load, save

__all__ = [
    "Bins", "DeepKernel", "Graph", "GraphGP", "MultiLabelDPP", "Network",
    "general_graph", "load", "mesh_graph", "save", "superpixel_graph",
]  # fmt: skip
