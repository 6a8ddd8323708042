#include "support/symbol.hpp"

#include <bit>
#include <functional>
#include <mutex>

#include "support/local_symbols.hpp"

namespace rewrite {
namespace {

struct ByText {
  std::size_t operator()(const Symbol::Entry* entry) const { return entry->hash; }
  bool operator()(const Symbol::Entry* a, const Symbol::Entry* b) const { return a->text == b->text; }
};

Symbol::Entry entry_for(std::string_view text) { return {text, std::hash<std::string_view>()(text)}; }

const Symbol::Entry* stored(const Symbol::Entry& entry, Arena& arena) {
  const auto copy = arena.copy(Slice<char>(entry.text));
  return arena.make(Symbol::Entry{{copy.data(), copy.size()}, entry.hash});
}

class SymbolTable {
 public:
  const Symbol::Entry* intern(const Symbol::Entry& wanted) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = entries_.find(&wanted); found != entries_.end()) return *found;
    return *entries_.insert(stored(wanted, arena_)).first;
  }

  const Symbol::Entry* find(const Symbol::Entry& wanted) {
    const std::scoped_lock lock(mutex_);
    const auto found = entries_.find(&wanted);
    return found != entries_.end() ? *found : nullptr;
  }

 private:
  std::mutex mutex_;
  Arena arena_;
  boost::unordered_flat_set<const Symbol::Entry*, ByText, ByText> entries_;
};

SymbolTable& symbol_table() {
  static auto* const table = new SymbolTable;  // never destroyed, so that static objects may hold symbols
  return *table;
}

}  // namespace

Symbol::Symbol(std::string_view text) : entry_(symbol_table().intern(entry_for(text))) {}

Symbol LocalSymbols::get(std::string_view text) {
  if (const auto known = symbols_.find(text); known != symbols_.end()) return known->second;
  const Symbol::Entry wanted = entry_for(text);
  const Symbol::Entry* entry = symbol_table().find(wanted);
  if (entry == nullptr) entry = stored(wanted, arena_);
  return symbols_[entry->text] = std::bit_cast<Symbol>(entry);
}

}  // namespace rewrite
