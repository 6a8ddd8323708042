#include "pipeline/extension.hpp"

#include <algorithm>

#include "support/stack.hpp"

namespace rewrite {
namespace {

// Each phase either has a place in the order already, or hangs before or after another. Those that hang at
// one place keep the order of the file.
class Placement {
 public:
  Placement(std::vector<WrittenPhase> inherited, const PipelineFile& file)
      : phases_(std::move(inherited)), inherited_count_(phases_.size()), extends_(file.extends.has_value()) {
    for (const WrittenPhase& each : phases_) indices_.emplace(each.phase.name, indices_.size());
    for (const WrittenPhase& own : file.phases) add(own);
    neighbours_.resize(phases_.size());
  }

  std::vector<WrittenPhase> in_order() {
    std::vector<std::size_t> placed;
    for (std::size_t index = 0; index < phases_.size(); ++index) {
      if (index < inherited_count_ || !hang(index)) placed.push_back(index);
    }
    for (const std::size_t index : placed) append(index);
    for (std::size_t index = 0; index < phases_.size(); ++index) {
      if (!neighbours_[index].is_appended && anchor_of(phases_[index])) report_unplaced(phases_[index]);
    }
    if (problems_.empty()) return std::move(order_);
    std::ranges::stable_sort(problems_, {}, &Problem::position);
    throw Error(std::move(problems_));
  }

 private:
  struct Neighbours {
    std::vector<std::size_t> before;
    std::vector<std::size_t> after;
    bool is_appended = false;
  };

  static const std::optional<WrittenName>& anchor_of(const WrittenPhase& written) {
    return written.before ? written.before : written.after;
  }

  void add(const WrittenPhase& own) {
    const auto [entry, is_new] = indices_.try_emplace(own.phase.name, phases_.size());
    if (is_new) return phases_.push_back(own);
    WrittenPhase& replaced = phases_[entry->second];
    if (!anchor_of(own)) {
      replaced = own;
      return;
    }
    problems_.push_back(
        {anchor_of(own)->position,
         fmt::format("there is already a phase named `{}`; rename this one, or leave out `{}` "
                     "to replace that",
                     own.phase.name, own.before ? "before" : "after"),
         {{replaced.phase.position, "the other is here"}}});
  }

  // Says whether the phase takes its place from another.
  bool hang(std::size_t index) {
    const WrittenPhase& own = phases_[index];
    const std::optional<WrittenName>& anchor = anchor_of(own);
    if (!anchor && (!extends_ || own.phase.name == lower_phase)) return false;
    const auto found = indices_.find(anchor ? anchor->text : std::string(lower_phase));
    if (found == indices_.end()) {
      if (anchor) report_unknown(*anchor, own);
      return false;
    }
    Neighbours& neighbours = neighbours_[found->second];
    (own.after ? neighbours.after : neighbours.before).push_back(index);
    return true;
  }

  void append(std::size_t index) {
    check_stack();
    neighbours_[index].is_appended = true;
    for (const std::size_t each : neighbours_[index].before) append(each);
    order_.push_back(phases_[index]);
    for (const std::size_t each : neighbours_[index].after) append(each);
  }

  void report_unknown(const WrittenName& anchor, const WrittenPhase& own) {
    constexpr std::size_t most_reported = 20;  // each one lists every phase
    if (problems_.size() >= most_reported) return;
    std::vector<std::string_view> names;
    for (const WrittenPhase& each : phases_) {
      if (&each != &own) names.push_back(each.phase.name);
    }
    problems_.push_back({anchor.position, fmt::format("there is no phase named `{}`{}", anchor.text,
                                                      suggest_or_list(anchor.text, names))});
    if (!extends_)
      problems_.back().notes.push_back(
          {{}, "`extends = \"default\"` at the top brings in the shipped phases"});
  }

  void report_unplaced(const WrittenPhase& own) {
    problems_.push_back({anchor_of(own)->position,
                         fmt::format("the phase `{}` has no place: following `before` and `after` from it "
                                     "leads round in a circle",
                                     own.phase.name)});
  }

  std::vector<WrittenPhase> phases_;  // the inherited ones come first
  std::size_t inherited_count_;
  bool extends_;
  Map<std::string, std::size_t> indices_;
  std::vector<Neighbours> neighbours_;
  std::vector<WrittenPhase> order_;
  std::vector<Problem> problems_;
};

}  // namespace

std::vector<WrittenPhase> place_phases(std::vector<WrittenPhase> inherited, const PipelineFile& file) {
  return Placement(std::move(inherited), file).in_order();
}

}  // namespace rewrite
