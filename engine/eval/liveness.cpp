#include "eval/liveness.hpp"

#include <algorithm>

namespace rewrite::eval {

Future region_then(Term term, std::size_t index, const Future* rest) {
  return {term.operands().subspan(index, 1), term[index].type().is(TypeKind::Never) ? nullptr : rest};
}

class Liveness::Query {
 public:
  Query(const std::vector<Label>& labels, const Scope& scope, std::optional<std::size_t> component)
      : labels_(labels), scope_(scope), component_(component) {}

  // Only jumps to the first `label_count` labels are followed.
  bool is_read_in(const Future* future, std::size_t label_count) {
    for (; future != nullptr && future != scope_.end; future = future->rest) {
      if (is_spent()) return true;
      for (const Term term : future->terms) {
        if (is_read_by(term) || (term.jumps() && is_read_after_jump(term, label_count))) return true;
      }
    }
    return false;
  }

  bool is_read_at(std::size_t label) {
    return label >= scope_.outer_labels && is_read_in(&labels_[label].target, label);
  }

 private:
  bool is_spent() { return --budget_ < 0; }

  bool is_read_by(Term term) {
    if (is_spent()) return true;
    if (!term.uses(scope_.variable).any) return false;
    if (!component_ || term == scope_.variable) return true;
    if (term.is(Kind::Get) && term[0] == scope_.variable) return term.component() == *component_;
    return std::ranges::any_of(term.operands(), [&](Term operand) { return is_read_by(operand); });
  }

  bool is_read_after_jump(Term term, std::size_t label_count) {
    for (std::size_t label = scope_.outer_labels; label < label_count; ++label) {
      if (is_spent() || (term.uses(labels_[label].label).any && is_read_at(label))) return true;
    }
    return false;
  }

  const std::vector<Label>& labels_;
  const Scope& scope_;
  std::optional<std::size_t> component_;
  int budget_ = 500;
};

void Liveness::leave() {
  labels_.pop_back();
  std::erase(escaped_, labels_.size());
}

void Liveness::escape(Term label) {
  const auto index =
      static_cast<std::size_t>(std::ranges::find(labels_, label, &Label::label) - labels_.begin());
  if (std::ranges::count(escaped_, index) == 0) escaped_.push_back(index);
}

bool Liveness::is_live(const Scope& scope, const Future* future, std::optional<std::size_t> component) const {
  Query query(labels_, scope, component);
  return query.is_read_in(future, labels_.size()) ||
         std::ranges::any_of(escaped_, [&](std::size_t label) { return query.is_read_at(label); });
}

}  // namespace rewrite::eval
