#include "front/environment.hpp"

#include <algorithm>

#include "front/mentions.hpp"

namespace rewrite {

bool Binding::is_callable() const {
  if (kind != Kind::Variable) return true;
  return std::ranges::all_of(terms, [](Term term) {
    const TypeKind kind = term.type().kind();
    return kind == TypeKind::Lam || kind == TypeKind::Label;
  });
}

void Environment::bind(Symbol name, Binding binding, Position at) {
  if (mentions_ != nullptr) {
    binding.local = static_cast<int>(mentions_->locals.size());
    mentions_->locals.push_back({name, at, binding, scope()});
  }
  Innermost& innermost = innermost_[name];
  const Innermost hidden = innermost;
  const int index = static_cast<int>(entries_.size());
  if (binding.is_callable()) innermost.callable = index;
  if (binding.kind != Binding::Kind::Label && binding.kind != Binding::Kind::Exit) innermost.value = index;
  entries_.push_back({name, std::move(binding), hidden});
}

const Binding* Environment::value(Symbol name) const {
  const auto found = innermost_.find(name);
  return found != innermost_.end() ? at(found->second.value) : nullptr;
}

const Binding* Environment::callable(Symbol name) const {
  const auto found = innermost_.find(name);
  return found != innermost_.end() ? at(found->second.callable) : nullptr;
}

std::vector<std::string_view> Environment::names() const {
  std::vector<std::string_view> all;
  all.reserve(entries_.size());
  for (const Entry& entry : entries_) all.push_back(entry.name.text());
  return all;
}

void Environment::note_use(const Form& name, const Binding& binding) const {
  if (mentions_ != nullptr) mentions_->local_uses.push_back({name.position, binding.local});
}

Environment::Scope::~Scope() {
  for (auto& entries = environment_.entries_; entries.size() > size_; entries.pop_back()) {
    environment_.innermost_.find(entries.back().name)->second = entries.back().hidden;
  }
}

}  // namespace rewrite
