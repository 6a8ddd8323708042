#include "ir/variable_set.hpp"

#include <array>
#include <map>
#include <random>
#include <vector>

#include "harness/catch.hpp"

namespace rewrite {
namespace {

struct Modelled {
  VariableSet set;
  std::map<VariableId, Uses> model;
};

Modelled merge_both(const Modelled& a, const Modelled& b, Arena& arena) {
  Modelled both{a.set.merged(b.set, arena), a.model};
  for (const auto& [id, uses] : b.model) {
    const Uses old = both.model[id];
    both.model[id] = {true, old.any || uses.several, old.repeated || uses.repeated};
  }
  return both;
}

bool agrees(const Modelled& each) {
  auto expected = each.model.begin();
  bool has_label = false;
  const bool differs = each.set.any_of([&](VariableId id) {
    if (expected == each.model.end() || expected->first != id) return true;
    const Uses found = each.set.uses(id);
    const Uses wanted = (expected++)->second;
    has_label |= (static_cast<std::uint32_t>(id) & label_bit) != 0;
    return !found.any || found.several != wanted.several || found.repeated != wanted.repeated;
  });
  return !differs && expected == each.model.end() && has_label == each.set.has_label();
}

}  // namespace

TEST_CASE("sets of variables agree with a map under random operations") {
  Arena arena;
  std::mt19937 random(7);
  const auto any_id = [&] {
    const std::uint32_t space = std::array{0U, tensor_bit, label_bit}[random() % 3];
    return VariableId{space + static_cast<std::uint32_t>(random() % 300)};
  };
  std::vector<Modelled> made(1);
  for (int step = 0; step < 3000; ++step) {
    Modelled next = made[random() % made.size()];
    const VariableId id = any_id();
    switch (random() % 5) {
      case 0: next = merge_both(next, made[random() % made.size()], arena); break;
      case 1:
        next.set = next.set.repeated(arena);
        for (auto& entry : next.model) entry.second.repeated = true;
        break;
      case 2: {
        const VariableId gone = next.model.empty() ? id : next.model.begin()->first;
        next.set = next.set.without(gone, arena).without(id, arena);
        next.model.erase(gone);
        next.model.erase(id);
        break;
      }
      default: next = merge_both(next, {VariableSet::of(id, arena), {{id, {.any = true}}}}, arena);
    }
    REQUIRE(agrees(next));
    made.push_back(std::move(next));
  }
}

}  // namespace rewrite
