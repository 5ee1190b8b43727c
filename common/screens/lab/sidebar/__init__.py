"""The lab's sidebar: read-outs, graphs, and the pages that choose what is shown and change the experiment."""
