---
- topology: tree
  cluster_default: true
  tree:
    switches:
      - switch: "leaf1"
        nodes: "node[01-02]"
      - switch: "leaf2"
        nodes: "node[03-04]"
      - switch: "root"
        children: "leaf[1-2]"
- topology: block
  cluster_default: false
  block:
    block_sizes:
      - 2
    blocks:
      - block: "leaf1"
        nodes: "node[01-02]"
      - block: "leaf2"
        nodes: "node[03-04]"
