#include "validate/flow/search/diagrams.hpp"

#include <utility>

namespace cine::flow {
namespace {

constexpr std::size_t kMostNodes = 1U << 20U;
constexpr std::size_t kMostArcs = (1U << 22U) - (1U << 16U);
constexpr std::size_t kMostMemos = 1U << 18U;

/// The operations recurse once for each level on a path, so this bounds the stack that they take.
constexpr std::uint16_t kGreatestHeight = 3000;

/// Sums of two costs within this limit cannot overflow.
constexpr Cost kGreatestCost = Cost{1} << 60U;
constexpr Cost kBoundless = INT64_MAX;

std::uint64_t mixed(std::uint64_t hash, std::uint64_t value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
  return hash ^ (hash >> 32U);
}

}  // namespace

Diagrams::Diagrams(std::vector<Interval> domains, Work& work)
    : domains_(std::move(domains)), work_(work), slots_(128), memos_(128) {}

// ---- Storage

std::span<const Diagrams::Arc> Diagrams::arcs_of(std::uint32_t node) const {
  return {arcs_.data() + nodes_[node].first_arc, nodes_[node].arcs};
}

/// A node of a later level counts as having one arc, to itself.
Diagrams::Arc Diagrams::arc_at(std::uint32_t node, Level level, std::uint32_t index) const {
  if (nodes_[node].level == level) return arcs_[nodes_[node].first_arc + index];
  return {static_cast<std::int32_t>(domains_[level].high), node, 0};
}

const Diagrams::Arc& Diagrams::arc_for(std::uint32_t node, std::int32_t value) const {
  const std::span<const Arc> arcs = arcs_of(node);
  return *std::ranges::lower_bound(arcs.first(arcs.size() - 1), value, {}, &Arc::last);
}

void Diagrams::push(std::int64_t last, Diagram target) {
  if (std::abs(target.offset) > kGreatestCost) throw OutOfSteps();
  pending_.push_back({static_cast<std::int32_t>(last), target.node, target.offset});
}

/// Makes a node of the pending arcs from `first` on, and takes them off the stack.
Diagram Diagrams::make(Level level, std::size_t first) {
  work_.spend((pending_.size() - first + 1) / 2);
  std::size_t end = first;
  Cost least = kBoundless;
  for (std::size_t index = first; index < pending_.size(); ++index) {
    const Arc arc = pending_[index];
    if (end == first || pending_[end - 1].target() != arc.target()) ++end;
    pending_[end - 1] = arc;
    if (arc.node != 0) least = std::min(least, arc.offset);
  }
  const std::span<Arc> arcs(pending_.data() + first, end - first);
  Diagram result = arcs.front().target();
  if (arcs.size() > 1) {
    for (Arc& arc : arcs) arc.offset -= arc.node != 0 ? least : 0;
    result = {intern(level, arcs), least};
  }
  pending_.resize(first);
  return result;
}

std::uint32_t Diagrams::hash_of(Level level, std::span<const Arc> arcs) {
  std::uint64_t hash = level;
  for (const Arc& arc : arcs) {
    hash = mixed(hash, (std::uint64_t{arc.node} << 32U) | static_cast<std::uint32_t>(arc.last));
    hash = mixed(hash, static_cast<std::uint64_t>(arc.offset));
  }
  return static_cast<std::uint32_t>(hash);
}

/// The slot that has this node, or else the empty one in which it belongs.
Diagrams::Slot& Diagrams::slot_of(std::uint32_t hash, Level level, std::span<const Arc> arcs) {
  for (std::size_t index = hash;; ++index) {
    Slot& slot = slots_[index & (slots_.size() - 1)];
    if (slot.node == 0 || (slot.hash == hash && nodes_[slot.node].level == level &&
                           std::ranges::equal(arcs_of(slot.node), arcs)))
      return slot;
  }
}

std::uint32_t Diagrams::intern(Level level, std::span<const Arc> arcs) {
  const std::uint32_t hash = hash_of(level, arcs);
  Slot& slot = slot_of(hash, level, arcs);
  if (slot.node != 0) return slot.node;
  Node node{level, static_cast<std::uint32_t>(arcs_.size()),
            static_cast<std::uint32_t>(arcs.size())};
  for (const Arc& arc : arcs) {
    node.height = std::max(node.height, static_cast<std::uint16_t>(nodes_[arc.node].height + 1));
    node.has_costs = node.has_costs || arc.offset != 0 || nodes_[arc.node].has_costs;
  }
  if (nodes_.size() >= kMostNodes || arcs_.size() >= kMostArcs || node.height > kGreatestHeight)
    throw OutOfSteps();
  const auto id = static_cast<std::uint32_t>(nodes_.size());
  nodes_.push_back(node);
  arcs_.insert(arcs_.end(), arcs.begin(), arcs.end());
  slot = {id, hash};
  if (2 * nodes_.size() > slots_.size()) grow_tables();
  return id;
}

void Diagrams::grow_tables() {
  for (const Slot slot : std::exchange(slots_, std::vector<Slot>(4 * slots_.size()))) {
    if (slot.node != 0) slot_of(slot.hash, UINT32_MAX, {}) = slot;
  }
  if (memos_.size() < kMostMemos) memos_.assign(std::min(slots_.size(), kMostMemos), {});
}

Diagrams::Memo& Diagrams::memo_of(const Key& key) {
  std::uint64_t hash = mixed(key.kind, (std::uint64_t{key.left} << 32U) | key.right.node);
  hash = mixed(hash, static_cast<std::uint64_t>(key.right.offset) + key.kind);
  return memos_[static_cast<std::size_t>(hash & (memos_.size() - 1))];
}

template <class Compute>
Diagram Diagrams::memoized(const Key& key, const Compute& compute) {
  if (const Memo& memo = memo_of(key); memo.key == key) return memo.result;
  const Diagram result = compute();
  memo_of(key) = {key, result};
  return result;
}

// ---- Operations. They copy each arc that they read, since making a node may move all the arcs.

/// Calls `use(last, left, right)` for each interval of the two nodes' first variable on which both
/// keep to one arc, until it returns false.
template <class Use>
void Diagrams::for_each_overlap(std::uint32_t left, std::uint32_t right, const Use& use) {
  const Level level = std::min(nodes_[left].level, nodes_[right].level);
  for (std::uint32_t left_index = 0, right_index = 0;;) {
    const Arc one = arc_at(left, level, left_index);
    const Arc other = arc_at(right, level, right_index);
    const std::int32_t last = std::min(one.last, other.last);
    if (!use(last, one.target(), other.target()) || last == domains_[level].high) return;
    if (one.last == last) ++left_index;
    if (other.last == last) ++right_index;
  }
}

template <class Combine>
Diagram Diagrams::combine(std::uint32_t left, Diagram right, const Combine& of_both) {
  const std::size_t first = pending_.size();
  for_each_overlap(left, right.node, [&](std::int32_t last, Diagram one, Diagram other) {
    push(last, of_both(one, other.plus(right.offset)));
    return true;
  });
  return make(std::min(nodes_[left].level, nodes_[right.node].level), first);
}

template <class Change>
Diagram Diagrams::with_changed_arcs(std::uint32_t node, const Change& change) {
  const std::size_t first = pending_.size();
  for (std::uint32_t index = 0; index < nodes_[node].arcs; ++index) {
    const Arc arc = arcs_of(node)[index];
    push(arc.last, change(arc.target()));
  }
  return make(nodes_[node].level, first);
}

Diagram Diagrams::within(Level level, Interval values) {
  const Interval domain = domains_[level];
  values = {std::max(values.low, domain.low), std::min(values.high, domain.high)};
  if (values.low > values.high) return kNoStates;
  const std::size_t first = pending_.size();
  if (values.low > domain.low) push(values.low - 1, kNoStates);
  push(values.high, kAllStates);
  if (values.high < domain.high) push(domain.high, kNoStates);
  return make(level, first);
}

/// The most by which the left costs more than the right, over the states that the right has. It is
/// boundless if the left lacks one of them. Its cache does not depend on the offsets, so it saves
/// `min` from going over two diagrams once for each difference between those.
Cost Diagrams::excess(std::uint32_t left, std::uint32_t right) {
  if (left == right || (left == 1 && right != 0)) return 0;
  const auto compute = [&] {
    work_.spend(1);
    Cost most = -kBoundless;
    for_each_overlap(left, right, [&](std::int32_t /*last*/, Diagram one, Diagram other) {
      if (other.is_empty()) return true;
      const Cost below = one.is_empty() ? kBoundless : excess(one.node, other.node);
      most = below > kGreatestCost ? kBoundless : std::max(most, below + one.offset - other.offset);
      return most != kBoundless;
    });
    return Diagram{1, most};
  };
  return memoized({static_cast<std::uint32_t>(Kind::Excess), left, {right}}, compute).offset;
}

Diagram Diagrams::min(Diagram left, Diagram right) {
  if (left.is_empty() || right.is_empty()) return left.is_empty() ? right : left;
  if (std::pair(right.offset, right.node) < std::pair(left.offset, left.node))
    std::swap(left, right);
  if (left.node == right.node || left.node == 1) return left;
  const Diagram relative{right.node, right.offset - left.offset};
  if (relative.offset != 0 || nodes_[left.node].has_costs || nodes_[right.node].has_costs) {
    if (excess(left.node, right.node) <= relative.offset) return left;
    if (relative.offset == 0 && excess(right.node, left.node) <= 0) return right;
  }
  return memoized({static_cast<std::uint32_t>(Kind::Min), left.node, relative},
                  [&] {
                    return combine(left.node, relative,
                                   [this](Diagram one, Diagram other) { return min(one, other); });
                  })
      .plus(left.offset);
}

Diagram Diagrams::sum(Diagram left, Diagram right) {
  if (left.node > right.node) std::swap(left, right);
  if (left.is_empty()) return kNoStates;
  if (left.node == 1) return right.plus(left.offset);
  return memoized({static_cast<std::uint32_t>(Kind::Sum), left.node, {right.node}},
                  [&] {
                    return combine(left.node, {right.node},
                                   [this](Diagram one, Diagram other) { return sum(one, other); });
                  })
      .plus(left.offset + right.offset);
}

Diagram Diagrams::complement(Diagram diagram) {
  if (diagram.node <= 1) return diagram.is_empty() ? kAllStates : kNoStates;
  return memoized({static_cast<std::uint32_t>(Kind::Complement), diagram.node}, [&] {
    return with_changed_arcs(diagram.node, [this](Diagram below) { return complement(below); });
  });
}

Diagram Diagrams::before_shift(Diagram diagram, Level level, const Shift& shift) {
  return rewrite(diagram, {level, false, shift});
}

Diagram Diagrams::merge(Diagram diagram, Level level, Interval values) {
  values = {std::max(values.low, domains_[level].low), std::min(values.high, domains_[level].high)};
  return values.low < values.high ? rewrite(diagram, {level, true, {0, values}}) : diagram;
}

Diagram Diagrams::rewrite(Diagram diagram, const Rewrite& how) {
  if (nodes_[diagram.node].level > how.level) return diagram;
  const auto next_kind = static_cast<std::uint32_t>(static_cast<std::size_t>(Kind::FirstRewrite) +
                                                    rewrite_kinds_.size());
  return rewrite(diagram, how, rewrite_kinds_.try_emplace(how, next_kind).first->second);
}

Diagram Diagrams::rewrite(Diagram diagram, const Rewrite& how, std::uint32_t kind) {
  const Level level = nodes_[diagram.node].level;
  if (level > how.level) return diagram;
  return memoized({kind, diagram.node},
                  [&] {
                    if (level < how.level)
                      return with_changed_arcs(
                          diagram.node, [&](Diagram below) { return rewrite(below, how, kind); });
                    const std::size_t first = pending_.size();
                    how.is_merge ? push_merged(diagram.node, how.shift.limits)
                                 : push_shifted(diagram.node, how);
                    return make(level, first);
                  })
      .plus(diagram.offset);
}

void Diagrams::push_shifted(std::uint32_t node, const Rewrite& how) {
  const Interval domain = domains_[how.level];
  const auto [by, limits] = how.shift;
  for (const Arc& arc : arcs_of(node)) {
    if (arc.last < limits.low) continue;
    const std::int64_t last =
        arc.last >= limits.high ? domain.high : std::min(arc.last - by, domain.high);
    if (last >= domain.low) push(last, arc.target());
    if (last == domain.high) return;
  }
}

void Diagrams::push_merged(std::uint32_t node, Interval values) {
  Diagram least = kNoStates;
  std::int64_t start = domains_[nodes_[node].level].low;
  for (std::uint32_t index = 0; index < nodes_[node].arcs; ++index) {
    const Arc arc = arcs_of(node)[index];
    if (start < values.low) push(std::min<std::int64_t>(arc.last, values.low - 1), arc.target());
    if (start <= values.high && arc.last >= values.low) {
      least = min(least, arc.target());
      if (arc.last >= values.high) push(values.high, least);
    }
    if (arc.last > values.high) push(arc.last, arc.target());
    start = std::int64_t{arc.last} + 1;
  }
}

// ---- Questions

std::optional<Cost> Diagrams::cost_at(Diagram diagram, std::span<const std::int32_t> point) const {
  while (diagram.node > 1)
    diagram =
        arc_for(diagram.node, point[nodes_[diagram.node].level]).target().plus(diagram.offset);
  if (diagram.is_empty()) return {};
  return diagram.offset;
}

std::vector<Diagrams::Stretch> Diagrams::along(Diagram diagram, std::span<const std::int32_t> point,
                                               Level level) const {
  while (nodes_[diagram.node].level < level)
    diagram =
        arc_for(diagram.node, point[nodes_[diagram.node].level]).target().plus(diagram.offset);
  std::vector<Stretch> stretches;
  std::int64_t start = domains_[level].low;
  for (std::uint32_t index = 0; start <= domains_[level].high; ++index) {
    const Arc arc = arc_at(diagram.node, level, index);
    if (const std::optional<Cost> cost = cost_at(arc.target().plus(diagram.offset), point))
      stretches.push_back({{start, arc.last}, *cost});
    start = std::int64_t{arc.last} + 1;
  }
  return stretches;
}

void Diagrams::move_to_cheapest(Diagram diagram, std::span<std::int32_t> point) const {
  for (std::uint32_t node = diagram.node; node > 1;) {
    const Level level = nodes_[node].level;
    const std::int64_t wanted = point[level];
    std::int64_t start = domains_[level].low;
    std::int64_t distance = INT64_MAX;
    for (const Arc& arc : arcs_of(node)) {
      const std::int64_t nearest = std::clamp<std::int64_t>(wanted, start, arc.last);
      start = std::int64_t{arc.last} + 1;
      if (arc.node == 0 || arc.offset != 0 || std::abs(nearest - wanted) > distance) continue;
      distance = std::abs(nearest - wanted);
      point[level] = static_cast<std::int32_t>(nearest);
      node = arc.node;
    }
  }
}

Diagrams::Census Diagrams::census(Diagram diagram) {
  counted_in_.resize(nodes_.size());
  ++censuses_;
  Census census;
  for (std::vector<std::uint32_t> open{diagram.node}; !open.empty();) {
    const std::uint32_t node = open.back();
    open.pop_back();
    if (node <= 1 || counted_in_[node] == censuses_) continue;
    counted_in_[node] = censuses_;
    census.levels.push_back(nodes_[node].level);
    for (const Arc& arc : arcs_of(node)) open.push_back(arc.node);
  }
  census.nodes = census.levels.size();
  work_.spend(census.nodes / 2);
  std::ranges::sort(census.levels);
  census.levels.erase(std::ranges::unique(census.levels).begin(), census.levels.end());
  return census;
}

}  // namespace cine::flow
