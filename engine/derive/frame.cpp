#include "derive/frame.hpp"

#include <ranges>

namespace rewrite::derive {
namespace {

// Past so many operations on Floats, one after the other, a load is quicker.
constexpr int longest_chain = 4;

}  // namespace

Frame Frame::joint(Slice<Term> wanted, Columns* columns) {
  Frame frame;
  frame.wanted_.add(wanted);
  frame.columns_ = columns;
  return frame;
}

Frame Frame::apart(const Block& block, Slice<Term> binders, const Variables& changing) {
  Frame frame;
  frame.changing_ = &changing;
  frame.local_.add(binders);
  Map<Term, int> depths;
  for (const Step& step : block.steps) {
    frame.local_.add(step.variables);
    if (step.value.type() != Type::floating() || !frame.is_cheap(step.value)) continue;
    int depth = 1;
    for (const Term input : step.inputs) depth = std::max(depth, 1 + depths[input]);
    if (depth > longest_chain) frame.far_.add(step.variables);
    depths[step.variables[0]] = depth > longest_chain ? 0 : depth;
  }
  return frame;
}

bool Frame::needs(Slice<Term> variables) {
  for (; seen_ < backward.size(); ++seen_) need(backward[seen_].value);
  return needed_.has_any(variables);
}

// To read a tensor again, the whole of it would have to be saved, unless it stays the same outside the block.
bool Frame::is_cheap(Term value) const {
  return !has_any(value.traits(), Traits::Costly | Traits::Updates) &&
         !value.free_variables().any_of(
             [&](VariableId id) { return holds_tensor(id) && (local_.has(id) || changing_->has(id)); });
}

void Frame::place(Binding binding, bool is_repeated) {
  const bool is_needed = needs(binding.variables);
  if (is_joint()) {
    if (const Term load = is_needed && columns_ != nullptr ? columns_->load(binding) : Term())
      binding.value = load;
    if (is_needed || binding.is_check() || (binding.value.may_assert() && !is_repeated)) {
      need(binding.value);
      forward_.push_back(binding);
    } else if (wants(binding.variables)) {
      wanted_.add_free_in(binding.value);
      late_.push_back(binding);
    }
    return;
  }
  forward_.push_back(binding);
  if (is_needed && is_cheap(binding.value) && !far_.has_any(binding.variables)) {
    need(binding.value);
    again_.push_back(binding);
  } else {
    std::ranges::copy_if(binding.variables, std::back_inserter(saved),
                         [&](Term each) { return needed_.has(each); });
  }
}

void Frame::add_forward(Binding binding) {
  local_.add(binding.variables);
  pending_.push_back(std::move(binding));
}

void Frame::flush() {
  const Code pending = std::exchange(pending_, {});
  for (const Binding& binding : std::views::reverse(pending)) place(binding);
}

Code Frame::way_back() const {
  Code code = is_joint() ? forward() : Code(again_.rbegin(), again_.rend());
  append(code, backward);
  code.insert(code.end(), late_.rbegin(), late_.rend());
  return code;
}

}  // namespace rewrite::derive
