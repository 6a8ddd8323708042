#pragma once

#include <cstdint>
#include <string_view>

namespace rewrite {

// An interned string. Symbols live as long as the process, and any thread may make them.
class Symbol {
 public:
  struct Entry {
    std::string_view text;
    std::uint64_t hash;  // of the text, so the same in every run
  };

  Symbol() = default;
  explicit Symbol(std::string_view text);

  std::string_view text() const { return entry_ != nullptr ? entry_->text : std::string_view(); }
  explicit operator bool() const { return entry_ != nullptr; }
  friend bool operator==(Symbol, Symbol) = default;
  friend bool operator==(Symbol symbol, std::string_view text) { return symbol.text() == text; }
  friend std::size_t hash_value(Symbol symbol) { return symbol ? symbol.entry_->hash : 0; }

 private:
  const Entry* entry_ = nullptr;
};

}  // namespace rewrite
