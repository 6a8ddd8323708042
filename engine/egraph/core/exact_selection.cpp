#include "egraph/core/exact_selection.hpp"

#include <algorithm>

#include "support/hash.hpp"
#include "support/stack.hpp"

namespace rewrite::egraph {
namespace {

class ExactSearch {
 public:
  ExactSearch(const ClassIndex& index, Selection& selection, std::int64_t& work)
      : index_(index), selection_(selection), work_(work) {}

  std::optional<Total> run(ClassId id) {
    number(id);
    for (Index next = 0; next < classes_.size(); ++next) {
      if (!add_options(next)) return std::nullopt;
    }
    best_cost_ = *cost_of(&Class::first);
    best_ = in_use_;
    const Total first_cost = best_cost_;
    // A search that is cut short has seen only one corner. A better selection from elsewhere prunes the next.
    const std::int64_t eighth = work_ / 8;
    bool is_finished = search_for(eighth);
    if (!is_finished) {
      for (std::uint64_t round = 1; work_ > 2 * eighth; ++round) search_around(round, eighth / 16);
      is_finished = search_for(work_);
    }
    if (best_cost_ < first_cost) write_back();
    return is_finished ? std::optional<Total>(best_cost_) : std::nullopt;
  }

 private:
  using Index = std::uint32_t;
  static constexpr Index root = 0;
  static constexpr Index none = UINT32_MAX;
  static constexpr std::int64_t work_to_read_a_node = 8;

  struct Option {
    Node node;
    Index owner;
    Total cost;
    SmallVector<Index, 3> needs;  // the dearest first
    bool is_banned = false;
    Total rest = 0;           // what the bound has not taken of the cost
    std::size_t missing = 0;  // the needs that are not free yet
  };
  struct Class {
    ClassId id;
    Index begin = 0;  // of its options
    Index end = 0;
    SmallVector<Index> users;
    Index first = none;     // the option that the selection came with
    Index freed_by = none;  // the first option to become free
    Index polished = none;
    std::uint64_t mark = 0;
  };

  // The problem

  Index number(ClassId id) {
    const auto [entry, is_new] = numbers_.try_emplace(id, classes_.size());
    if (is_new) classes_.push_back({id});
    return entry->second;
  }

  bool is_free_leaf(ClassId id) const {
    return id == no_class ||
           (selection_[id].node.first == no_class && selection_.cost_of(selection_[id].node) == 0);
  }

  Option option_for(const Node& node, Index owner) {
    Option option{node, owner, selection_.cost_of(node)};
    std::array<ClassId, 3> operands = node.operands();
    std::ranges::sort(operands, {}, [&](ClassId id) { return std::pair(-selection_[id].share, id); });
    for (const ClassId id : operands) {
      if (!is_free_leaf(id) && (option.needs.empty() || option.needs.back() != number(id)))
        option.needs.push_back(number(id));
    }
    return option;
  }

  // Leaves out each node that costs no less and needs no less than an earlier one.
  bool add_options(Index owner) {
    const ClassId id = classes_[owner].id;
    const Selection::Choice& chosen = selection_[id];
    work_ -= std::ssize(index_.entries(id)) * work_to_read_a_node;
    const auto begin = static_cast<Index>(options_.size());
    options_.push_back(option_for(chosen.node, owner));
    for (const auto& [node, stamp] : index_.entries(id)) {
      if (work_ <= 0) return false;
      const auto is_usable = [&](ClassId operand) { return operand != id && selection_.has(operand); };
      if (!std::ranges::all_of(node.operands(), is_usable) || selection_.depth_of(node) > chosen.depth)
        continue;
      Option option = option_for(node, owner);
      const auto is_needed = [&](Index need) { return std::ranges::count(option.needs, need) > 0; };
      const std::span earlier = std::span(options_).subspan(begin);
      work_ -= std::ssize(earlier);
      if (std::ranges::none_of(earlier, [&](const Option& other) {
            return other.cost <= option.cost && std::ranges::all_of(other.needs, is_needed);
          }))
        options_.push_back(std::move(option));
    }
    classes_[owner].first = classes_[owner].begin = begin;
    classes_[owner].end = static_cast<Index>(options_.size());
    for (Index each = begin; each < options_.size(); ++each) {
      for (const Index need : options_[each].needs) classes_[need].users.push_back(each);
    }
    return true;
  }

  template <class Visit>
  void for_each_option(Index owner, const Visit& visit) {
    work_ -= classes_[owner].end - classes_[owner].begin;
    for (Index each = classes_[owner].begin; each < classes_[owner].end; ++each) {
      if (!options_[each].is_banned) visit(each, options_[each]);
    }
  }

  // The bound

  // Lists the classes that every selection needs, operands first.
  void require(Index owner) {
    if (std::exchange(classes_[owner].mark, mark_) == mark_) return;
    check_stack();
    std::optional<SmallVector<Index, 3>> common;
    for_each_option(owner, [&](Index /*index*/, const Option& option) {
      if (!common) common = option.needs;
      common->erase(std::remove_if(common->begin(), common->end(),
                                   [&](Index need) { return std::ranges::count(option.needs, need) == 0; }),
                    common->end());
    });
    for (const Index need : common.value_or(SmallVector<Index, 3>())) require(need);
    required_.push_back(owner);
  }

  void set_free(Index index) {
    const Option& option = options_[index];
    Class& owner = classes_[option.owner];
    if (option.is_banned || option.rest != 0 || option.missing != 0 || owner.freed_by != none) return;
    check_stack();
    owner.freed_by = index;
    for (const Index user : owner.users) {
      if (--options_[user].missing == 0) set_free(user);
    }
  }

  // Gives the nodes of a zone that have no operand in it.
  const std::vector<Index>& cut_below(Index owner) {
    const auto is_in_zone = [&](Index need) { return classes_[need].mark == mark_; };
    zone_.assign(1, owner);
    classes_[owner].mark = ++mark_;
    cut_.clear();
    for (std::size_t next = 0; next < zone_.size(); ++next) {
      for_each_option(zone_[next], [&](Index index, const Option& option) {
        if (std::ranges::any_of(option.needs, is_in_zone)) return;
        if (option.rest != 0) return cut_.push_back(index);
        zone_.push_back(
            *std::ranges::find(option.needs, none, [&](Index need) { return classes_[need].freed_by; }));
        classes_[zone_.back()].mark = mark_;
      });
    }
    std::erase_if(cut_, [&](Index index) { return std::ranges::any_of(options_[index].needs, is_in_zone); });
    return cut_;
  }

  // Nothing if no selection of the options that are left can beat the best.
  std::optional<Total> bound() {
    work_ -= std::ssize(options_) + std::ssize(classes_);
    for (Class& each : classes_) each.freed_by = none;
    for (Option& option : options_) {
      option.rest = option.cost;
      option.missing = option.needs.size();
    }
    for (Index index = 0; index < options_.size(); ++index) set_free(index);
    required_.clear();
    ++mark_;
    require(root);

    Total total = 0;
    for (const Index owner : required_) {
      while (classes_[owner].freed_by == none) {
        const std::vector<Index>& cut = cut_below(owner);
        if (cut.empty() || work_ <= 0) return std::nullopt;
        Total least = options_[cut[0]].rest;
        for (const Index index : cut) least = std::min(least, options_[index].rest);
        total += least;
        if (total >= best_cost_) return std::nullopt;
        for (const Index index : cut) options_[index].rest -= least;
        for (const Index index : cut) set_free(index);
        work_ -= std::ssize(cut);
      }
    }
    return total;
  }

  // Selections

  // Lists the options in use, operands first. Nothing if they go round in a circle.
  std::optional<Total> cost_of(Index Class::* choice) {
    in_use_.clear();
    mark_ += 2;
    if (!use(root, choice)) return std::nullopt;
    work_ -= std::ssize(in_use_);
    Total total = 0;
    for (const Index index : in_use_) total += options_[index].cost;
    return total;
  }

  bool use(Index owner, Index Class::* choice) {
    Class& each = classes_[owner];
    if (each.mark >= mark_ - 1) return each.mark == mark_;
    check_stack();
    each.mark = mark_ - 1;
    if (!std::ranges::all_of(options_[each.*choice].needs, [&](Index need) { return use(need, choice); }))
      return false;
    each.mark = mark_;
    in_use_.push_back(each.*choice);
    return true;
  }

  void consider(Index Class::* choice) {
    const std::optional<Total> cost = cost_of(choice);
    if (!cost || *cost >= best_cost_) return;
    best_cost_ = *cost;
    best_ = in_use_;
  }

  // A class that became free early may have a cheaper node over classes that others have paid for since.
  void consider_free_options() {
    consider(&Class::freed_by);
    for (Index best : in_use_) {
      const Index owner = options_[best].owner;
      for_each_option(owner, [&](Index index, const Option& option) {
        const auto is_in_use = [&](Index need) { return classes_[need].mark == mark_; };
        if (option.cost < options_[best].cost && std::ranges::all_of(option.needs, is_in_use)) best = index;
      });
      classes_[owner].polished = best;
    }
    consider(&Class::polished);
  }

  // The search

  // The required class with the most options that the bound cannot tell apart, or `none` if nothing is open.
  Index most_doubtful() {
    Index found = none;
    int most = 0;
    for (const Index owner : required_) {
      int open = 0;
      int free = 0;
      for_each_option(owner, [&](Index /*index*/, const Option& option) {
        ++open;
        free += option.rest == 0 ? 1 : 0;
      });
      if (open < 2 || free < most) continue;
      most = free;
      found = owner;
    }
    return found;
  }

  void search() {
    check_stack();
    const std::optional<Total> least = bound();
    if (!least) return;
    consider_free_options();
    const Index owner = *least < best_cost_ ? most_doubtful() : none;
    if (owner == none) return;

    std::vector<std::pair<Total, Index>> branches;
    for_each_option(owner,
                    [&](Index index, const Option& option) { branches.emplace_back(option.rest, index); });
    std::ranges::sort(branches);
    // A selection costs at least the bound and the rest of each of its options.
    std::vector<Index> banned;
    for (Index index = 0; index < options_.size(); ++index) {
      Option& option = options_[index];
      if (option.is_banned || (option.owner != owner && *least + option.rest < best_cost_)) continue;
      option.is_banned = true;
      banned.push_back(index);
    }
    for (const auto& [rest, index] : branches) {
      if (*least + rest >= best_cost_ || work_ <= 0) break;
      options_[index].is_banned = false;
      search();
      options_[index].is_banned = true;
    }
    for (const Index index : banned) options_[index].is_banned = false;
  }

  // Returns whether it finished within that much work.
  bool search_for(std::int64_t allowed) {
    const std::int64_t kept = work_ - allowed;
    work_ = allowed;
    search();
    const bool is_finished = work_ > 0;
    work_ += kept;
    return is_finished;
  }

  // Holds all but a few classes of the best selection to their options. The few are neighbours in one round,
  // and scattered in the next.
  void search_around(std::uint64_t round, std::int64_t allowed) {
    const std::uint64_t random = mix(mix(1, round), 1);
    const std::size_t count = best_.size();
    const std::size_t loose = 4 + (random >> 32U) % 24;
    for (std::size_t i = 0; i < count; ++i) {
      if ((round % 2 == 0 ? i + (random >> 8U) : mix(random, i) >> 8U) % count < loose) continue;
      for_each_option(options_[best_[i]].owner,
                      [&](Index index, Option& option) { option.is_banned = index != best_[i]; });
    }
    search_for(allowed);
    for (Option& option : options_) option.is_banned = false;
  }

  // The ranks only fall, so they stay below those of the users that are not part of this selection.
  void write_back() {
    const auto choice = [&](Index index) -> Selection::Choice& {
      return selection_[classes_[options_[index].owner].id];
    };
    double ceiling = choice(best_[0]).rank;
    for (const Index index : best_) ceiling = std::min(ceiling, choice(index).rank);
    for (std::size_t i = 0; i < best_.size(); ++i) {
      choice(best_[i]).node = options_[best_[i]].node;
      choice(best_[i]).rank = ceiling * static_cast<double>(i + 1) / static_cast<double>(best_.size());
      for (const ClassId operand : options_[best_[i]].node.operands()) {
        if (selection_[operand].node.first == no_class) selection_[operand].rank = 0;
      }
    }
  }

  const ClassIndex& index_;
  Selection& selection_;
  std::int64_t& work_;
  Map<ClassId, Index> numbers_;
  std::vector<Class> classes_;
  std::vector<Option> options_;
  Total best_cost_ = 0;
  std::vector<Index> best_;  // its options, operands first

  std::uint64_t mark_ = 0;
  std::vector<Index> required_;
  std::vector<Index> zone_;
  std::vector<Index> cut_;
  std::vector<Index> in_use_;
};

}  // namespace

std::optional<Total> select_exactly(const ClassIndex& index, Selection& selection, ClassId root,
                                    std::int64_t& work) {
  return ExactSearch(index, selection, work).run(root);
}

}  // namespace rewrite::egraph
