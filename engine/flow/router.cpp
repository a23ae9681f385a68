#include "engine/flow/router.hpp"

#include <algorithm>
#include <limits>

#include "engine/graph/bfs.hpp"

namespace topofront {

template <typename Real>
BasicRouter<Real>::BasicRouter(const Graph& graph, bool by_hop)
    : graph_(graph),
      by_hop_(by_hop),
      distance_(graph.nodes(), kUnreached),
      queue_(graph.nodes() + size_t{1}),
      is_on_paths_(graph.nodes()),
      paths_(graph.nodes()),
      flow_(graph.nodes()) {}

/// The last level is by far the widest, and is not needed if each sender that is left has a link to this one.
template <typename Real>
bool BasicRouter<Real>::all_border_on(Node level) {
  return std::all_of(waiting_.begin(), waiting_.end(), [&](Node node) {
    const auto row = graph_.neighbours(node);
    return std::any_of(row.begin(), row.end(), [&](Node other) { return distance_[other] == level; });
  });
}

template <typename Real>
void BasicRouter<Real>::search(Node destination, std::span<const Sender> senders) {
  for (size_t i = 0; i < reached_; ++i) distance_[queue_[i]] = kUnreached;
  size_t end = 0;
  queue_[end++] = destination;
  distance_[destination] = 0;
  waiting_.clear();
  for (const Sender& sender : senders) waiting_.push_back(sender.node);
  size_t head = 0;
  for (Node level = 0; head < end; ++level) {
    std::erase_if(waiting_, [&](Node node) { return distance_[node] != kUnreached; });
    if (all_border_on(level)) {
      for (const Node node : waiting_) {
        if (std::exchange(distance_[node], level + 1) == kUnreached) queue_[end++] = node;
      }
      break;
    }
    for (const size_t level_end = end; head < level_end; ++head) {
      steps_ += graph_.degree(queue_[head]);
      for (const Node next : graph_.neighbours(queue_[head])) {
        if (distance_[next] != kUnreached) continue;
        distance_[next] = level + 1;
        queue_[end++] = next;
      }
    }
  }
  reached_ = end;
}

/// Lists the nodes on the senders' paths, and the arcs that lead nearer from each.
template <typename Real>
void BasicRouter<Real>::collect_paths(std::span<const Sender> senders) {
  on_paths_.clear();
  shares_.clear();
  first_share_.clear();
  waiting_.clear();
  for (const Sender& sender : senders) waiting_.push_back(sender.node);
  std::sort(waiting_.begin(), waiting_.end(),
            [&](Node a, Node b) { return std::pair(distance_[a], a) < std::pair(distance_[b], b); });
  const auto enlist = [&](Node node) {
    if (std::exchange(is_on_paths_[node], 1) == 0) on_paths_.push_back(node);
  };
  size_t done = 0;
  for (Node level = distance_[waiting_.back()]; level > 0; --level) {
    for (; !waiting_.empty() && distance_[waiting_.back()] == level; waiting_.pop_back())
      enlist(waiting_.back());
    for (const size_t level_end = on_paths_.size(); done < level_end; ++done) {
      const Node node = on_paths_[done];
      first_share_.push_back(shares_.size());
      steps_ += graph_.degree(node);
      for (Count arc = graph_.first_arc(node); arc < graph_.first_arc(node + 1); ++arc) {
        if (distance_[graph_.target(arc)] != level - 1) continue;
        shares_.push_back({arc, 0});
        if (level > 1) enlist(graph_.target(arc));
      }
    }
  }
  first_share_.push_back(shares_.size());
}

template <typename Real>
auto BasicRouter<Real>::route(Node destination, std::span<const Sender> senders) -> std::span<const Share> {
  if (senders.empty()) return {};
  search(destination, senders);
  collect_paths(senders);
  const auto shares_of = [&](size_t i) {
    return std::span(shares_).subspan(first_share_[i], first_share_[i + 1] - first_share_[i]);
  };
  paths_[destination] = 1;
  for (size_t i = on_paths_.size(); i-- > 0;) {
    long double sum = 0;
    for (const Share& share : shares_of(i)) sum += paths_[graph_.target(share.arc)];
    has_overflowed_ = has_overflowed_ || sum > std::numeric_limits<long double>::max() / 1e18L;
    const long double part = 1 / sum;
    for (Share& share : shares_of(i))
      share.amount = static_cast<Real>(paths_[graph_.target(share.arc)] * part);
    paths_[on_paths_[i]] = by_hop_ ? 1 : sum;
    flow_[on_paths_[i]] = 0;
    is_on_paths_[on_paths_[i]] = 0;
  }
  for (const Sender& sender : senders) flow_[sender.node] += sender.amount;
  for (size_t i = 0; i < on_paths_.size(); ++i) {
    for (Share& share : shares_of(i)) flow_[graph_.target(share.arc)] += share.amount *= flow_[on_paths_[i]];
  }
  return shares_;
}

template class BasicRouter<double>;
template class BasicRouter<long double>;

}  // namespace topofront
