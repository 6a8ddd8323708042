#include "ir/variable_set.hpp"

#include <bit>

#include "support/hash.hpp"

namespace rewrite {

// A leaf holds the 64 ids that start at `prefix`. A branch holds ids that agree with `prefix` above `bit`.
struct VariableSet::Node {
  struct Bits {
    std::uint64_t used, several, repeated;
  };
  struct Children {
    const Node *low, *high;
  };

  std::uint32_t prefix;
  std::uint32_t bit;  // 0 in a leaf
  std::uint32_t hash;
  bool all_repeated;
  union {
    Bits bits;
    Children children;
  };

  bool is_leaf() const { return bit == 0; }
  bool covers(std::uint32_t key) const { return (key & ~(bit | (bit - 1))) == prefix; }
};

namespace {

using Node = VariableSet::Node;

constexpr std::uint32_t block_mask = 63;
std::uint32_t block_of(VariableId id) { return ordinal(id) & ~block_mask; }
std::uint64_t bit_of(VariableId id) { return 1ULL << (ordinal(id) & block_mask); }

// Both constructors give back `old` if it is what they would make.
const Node* leaf(const Node* old, std::uint32_t prefix, Node::Bits bits, Arena& arena) {
  if (bits.used == 0) return nullptr;
  if (old != nullptr && old->bits.used == bits.used && old->bits.several == bits.several &&
      old->bits.repeated == bits.repeated) {
    return old;
  }
  const auto hash = static_cast<std::uint32_t>(mix(mix(prefix + 1, bits.used), 1));
  return arena.make(Node{prefix, 0, hash, bits.used == bits.repeated, {.bits = bits}});
}

const Node* branch(const Node* old, const Node* low, const Node* high, Arena& arena) {
  if (low == nullptr) return high;
  if (high == nullptr) return low;
  if (old != nullptr && old->children.low == low && old->children.high == high) return old;
  const std::uint32_t bit = std::bit_floor(low->prefix ^ high->prefix);
  return arena.make(Node{low->prefix & ~(bit | (bit - 1)),
                         bit,
                         low->hash + high->hash,
                         low->all_repeated && high->all_repeated,
                         {.children = {low, high}}});
}

const Node* merge(const Node* a, const Node* b, Arena& arena) {
  if (a == nullptr) return b;
  if (b == nullptr) return a;
  if (a->bit < b->bit) std::swap(a, b);
  if (a->bit == b->bit && a->prefix == b->prefix) {
    if (!a->is_leaf()) {
      return branch(a, merge(a->children.low, b->children.low, arena),
                    merge(a->children.high, b->children.high, arena), arena);
    }
    const Node::Bits& x = a->bits;
    const Node::Bits& y = b->bits;
    return leaf((x.used & y.used) == y.used ? a : b, a->prefix,
                {x.used | y.used, x.several | y.several | (x.used & y.used), x.repeated | y.repeated}, arena);
  }
  if (a->is_leaf() || !a->covers(b->prefix)) {
    return a->prefix < b->prefix ? branch(nullptr, a, b, arena) : branch(nullptr, b, a, arena);
  }
  const auto [low, high] = a->children;
  return (b->prefix & a->bit) == 0 ? branch(a, merge(low, b, arena), high, arena)
                                   : branch(a, low, merge(high, b, arena), arena);
}

const Node* remove(const Node* node, VariableId id, Arena& arena) {
  if (node == nullptr) return nullptr;
  if (node->is_leaf()) {
    if (node->prefix != block_of(id)) return node;
    const std::uint64_t keep = ~bit_of(id);
    const Node::Bits& bits = node->bits;
    return leaf(node, node->prefix, {bits.used & keep, bits.several & keep, bits.repeated & keep}, arena);
  }
  const auto [low, high] = node->children;
  return (block_of(id) & node->bit) == 0 ? branch(node, remove(low, id, arena), high, arena)
                                         : branch(node, low, remove(high, id, arena), arena);
}

const Node* exchange(const Node* node, VariableId id, const Node* other, Arena& arena) {
  const bool on_one_side = node != nullptr && other != nullptr && other->bit < node->bit &&
                           node->covers(other->prefix) && ((other->prefix ^ block_of(id)) & node->bit) == 0;
  if (!on_one_side) return merge(remove(node, id, arena), other, arena);
  const auto [low, high] = node->children;
  return (other->prefix & node->bit) == 0 ? branch(node, exchange(low, id, other, arena), high, arena)
                                          : branch(node, low, exchange(high, id, other, arena), arena);
}

const Node* repeat(const Node* node, Arena& arena) {
  if (node == nullptr || node->all_repeated) return node;
  if (node->is_leaf())
    return leaf(node, node->prefix, {node->bits.used, node->bits.several, node->bits.used}, arena);
  return branch(node, repeat(node->children.low, arena), repeat(node->children.high, arena), arena);
}

bool overlap(const Node* a, const Node* b) {
  if (a->bit < b->bit) std::swap(a, b);
  if (a->is_leaf()) return a->prefix == b->prefix && (a->bits.used & b->bits.used) != 0;
  if (!a->covers(b->prefix)) return false;
  const auto [low, high] = a->children;
  if (a->bit == b->bit) return overlap(low, b->children.low) || overlap(high, b->children.high);
  return overlap((b->prefix & a->bit) == 0 ? low : high, b);
}

bool search(const Node* node, const std::function<bool(VariableId)>& test) {
  if (node == nullptr) return false;
  if (!node->is_leaf()) return search(node->children.low, test) || search(node->children.high, test);
  for (std::uint64_t rest = node->bits.used; rest != 0; rest &= rest - 1) {
    if (test(VariableId{node->prefix + static_cast<std::uint32_t>(std::countr_zero(rest))})) return true;
  }
  return false;
}

}  // namespace

VariableSet VariableSet::of(VariableId variable, Arena& arena) {
  return VariableSet(leaf(nullptr, block_of(variable), {bit_of(variable), 0, 0}, arena));
}

VariableSet VariableSet::merged(VariableSet other, Arena& arena) const {
  return VariableSet(merge(root_, other.root_, arena));
}

VariableSet VariableSet::without(VariableId variable, Arena& arena) const {
  return VariableSet(remove(root_, variable, arena));
}

VariableSet VariableSet::exchanged(VariableId variable, VariableSet other, Arena& arena) const {
  return VariableSet(exchange(root_, variable, other.root_, arena));
}

VariableSet VariableSet::repeated(Arena& arena) const { return VariableSet(repeat(root_, arena)); }

Uses VariableSet::uses(VariableId variable) const {
  const Node* node = root_;
  while (node != nullptr && !node->is_leaf()) {
    node = (block_of(variable) & node->bit) == 0 ? node->children.low : node->children.high;
  }
  if (node == nullptr || node->prefix != block_of(variable)) return {};
  const std::uint64_t bit = bit_of(variable);
  return {(node->bits.used & bit) != 0, (node->bits.several & bit) != 0, (node->bits.repeated & bit) != 0};
}

bool VariableSet::overlaps(VariableSet other) const {
  return !empty() && !other.empty() && overlap(root_, other.root_);
}

bool VariableSet::has_label() const {
  return root_ != nullptr && ((root_->prefix | root_->bit) & label_bit) != 0;
}

VariableId VariableSet::last() const {
  const Node* node = root_;
  while (!node->is_leaf()) node = node->children.high;
  return VariableId{node->prefix + static_cast<std::uint32_t>(std::bit_width(node->bits.used)) - 1};
}

std::uint64_t VariableSet::hash() const { return root_ != nullptr ? root_->hash : 0; }

bool VariableSet::any_of(const std::function<bool(VariableId)>& test) const { return search(root_, test); }

}  // namespace rewrite
