#pragma once

#include <algorithm>
#include <tuple>
#include <vector>

#include "front/function_name.hpp"
#include "support/containers.hpp"

namespace rewrite {

// A value for each function that some name covers. The most specific name wins, and among equals the last.
template <class Value>
class FunctionTable {
 public:
  void add(const FunctionName& name, Value value) {
    std::vector<Entry>& entries = entries_[name.name];
    const auto is_no_narrower = [&](const Entry& entry) {
      return narrowness(entry.name) <= narrowness(name);
    };
    entries.insert(std::ranges::find_if(entries, is_no_narrower), {name, std::move(value)});
  }

  const Value* find(const Function& function) const {
    const auto named = entries_.find(function.name);
    if (named == entries_.end()) return nullptr;
    const auto found =
        std::ranges::find_if(named->second, [&](const Entry& entry) { return entry.name.covers(function); });
    return found != named->second.end() ? &found->value : nullptr;
  }

 private:
  struct Entry {
    FunctionName name;
    Value value;
  };

  static std::tuple<bool, bool, bool> narrowness(const FunctionName& name) {
    const bool has_type = static_cast<bool>(name.qualifier);
    return {has_type, has_type && !name.qualifier.is_generic(), name.origin == Origin::Library};
  }

  Map<Symbol, std::vector<Entry>> entries_;
};

using CostTable = FunctionTable<long double>;

}  // namespace rewrite
