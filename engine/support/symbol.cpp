#include "support/symbol.hpp"

#include <functional>
#include <mutex>

#include "support/arena.hpp"
#include "support/containers.hpp"

namespace rewrite {
namespace {

struct ByText {
  std::size_t operator()(const Symbol::Entry* entry) const { return entry->hash; }
  bool operator()(const Symbol::Entry* a, const Symbol::Entry* b) const { return a->text == b->text; }
};

class SymbolTable {
 public:
  const Symbol::Entry* intern(std::string_view text) {
    const Symbol::Entry wanted{text, std::hash<std::string_view>()(text)};
    const std::scoped_lock lock(mutex_);
    if (const auto found = entries_.find(&wanted); found != entries_.end()) return *found;
    const auto copy = arena_.copy(Slice<char>(text));
    return *entries_.insert(arena_.make(Symbol::Entry{{copy.data(), copy.size()}, wanted.hash})).first;
  }

 private:
  std::mutex mutex_;
  Arena arena_;
  boost::unordered_flat_set<const Symbol::Entry*, ByText, ByText> entries_;
};

}  // namespace

Symbol::Symbol(std::string_view text) {
  static auto* const table = new SymbolTable;  // never destroyed, so that static objects may hold symbols
  entry_ = table->intern(text);
}

}  // namespace rewrite
