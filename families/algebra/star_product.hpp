// The star product of graphs G and H with a bijection f on H: one copy of H for each node of G, and
// for each link (x, y) of G with x <= y, links from (x, u) to (y, f(u)). Node (x, u) is number x |H| + u.
#pragma once

#include <algorithm>
#include <memory>

#include "engine/plugin/topology.hpp"

namespace topofront {

/// For products that are regular.
class StarProduct : public Topology {
 public:
  StarProduct(std::unique_ptr<Topology> outer, Count inner_nodes, Count degree)
      : Topology(
            {.nodes = mul_capped(outer->nodes(), inner_nodes), .default_p = std::max<Count>(1, degree / 3)}),
        outer_(std::move(outer)),
        size_(inner_nodes),
        degree_(degree) {}

  void neighbours(Count node, std::vector<Link>& out) const override {
    const Count x = node / size_;
    const Count u = node % size_;
    size_t done = out.size();
    inner_neighbours(x, u, out);
    for (; done < out.size(); ++done) out[done] = {x * size_ + out[done].to, 0};
    outer_->neighbours(x, out);
    const Count onward = f(u, 1);
    const Count back = f(u, -1);
    for (; done < out.size(); ++done)
      out[done] = {out[done].to * size_ + (x < out[done].to ? onward : back), 1};
  }

  [[nodiscard]] std::optional<Degrees> degrees() const override { return Degrees::regular(nodes(), degree_); }
  [[nodiscard]] std::vector<Coordinate> coordinates(Count node) const override {
    return {{"supernode", node / size_}, {"index", node % size_}};
  }
  [[nodiscard]] Count group(Count node) const override { return node / size_; }

  [[nodiscard]] std::vector<Cut> natural_cuts() const override {
    std::vector<Cut> cuts = outer_->natural_cuts();
    for (Cut& cut : cuts) cut = [of_outer = cut, size = size_](Count node) { return of_outer(node / size); };
    cuts.emplace_back([size = size_](Count node) { return node % size < size / 2; });
    return cuts;
  }

 protected:
  /// Appends the neighbours of u within the copy of H at x.
  virtual void inner_neighbours(Count x, Count u, std::vector<Link>& out) const = 0;
  /// f(u) for a power of 1, and its inverse for -1.
  [[nodiscard]] virtual Count f(Count u, Count power) const = 0;

  [[nodiscard]] const Topology& outer() const { return *outer_; }
  [[nodiscard]] Count inner_nodes() const { return size_; }

 private:
  std::unique_ptr<Topology> outer_;
  Count size_;
  Count degree_;
};

}  // namespace topofront
