#include "emit/spelling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace rewrite::backend {
namespace {

constexpr std::string_view keywords =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t "
    "class compl concept const consteval constexpr constinit const_cast continue co_await co_return co_yield "
    "decltype default delete do double dynamic_cast else enum explicit export extern false float for friend "
    "goto if import inline int long module mutable namespace new noexcept not not_eq nullptr operator or "
    "or_eq "
    "private protected public register reinterpret_cast requires return short signed sizeof static "
    "static_assert static_cast struct switch template this thread_local throw true try typedef typeid "
    "typename typeof union unsigned using virtual void volatile wchar_t while xor xor_eq";
constexpr std::string_view runtime_names =
    "Callback Felt Int LinearMap Opaque Optional Tensor Trap Tuple Vec rewrite rt std";
// Those of the C library that has_macro_shape() does not cover.
constexpr std::string_view macros =
    "BUFSIZ CSIGNAL INFINITY MAXFLOAT MINSIGSTKSZ NAN NFDBITS NGREG NSIG NULL NZERO L_ctermid L_cuserid "
    "L_tmpnam P_tmpdir alloca assert assert_perror be16toh be32toh be64toh errno htobe16 htobe32 htobe64 "
    "htole16 htole32 htole64 i386 issubnormal le16toh le32toh le64toh linux math_errhandling offsetof "
    "pthread_cleanup_pop pthread_cleanup_pop_restore_np pthread_cleanup_push pthread_cleanup_push_defer_np "
    "sa_handler sa_sigaction sched_priority setjmp si_addr si_addr_lsb si_arch si_band si_call_addr si_fd "
    "si_int si_lower si_overrun si_pid si_pkey si_ptr si_status si_stime si_syscall si_timerid si_uid "
    "si_upper si_utime si_value sigev_notify_attributes sigev_notify_function sigmask sigsetjmp st_atime "
    "st_ctime st_mtime stderr stdin stdout strdupa strndupa unix va_arg va_copy va_end va_start";
constexpr std::array<std::string_view, 8> derivations = {"fwd",   "rev",        "D",          "CL",
                                                         "shape", "suffwdpass", "sufrevpass", "sufrev"};
constexpr std::string_view derived_from = "_of_";

bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool has_macro_shape(std::string_view name) {
  const auto starts = [&](std::string_view prefix) { return name.starts_with(prefix); };
  if (name.size() < 3 || !is_upper(name[0])) return false;
  if (std::ranges::any_of(std::array{"SYS_", "PRI", "SCN"}, starts)) return true;
  if (starts("M_") && name.size() > 3) return !is_lower(name[2]);
  return std::ranges::none_of(name, is_lower) &&
         (name.find('_') != std::string_view::npos ||
          std::ranges::any_of(std::array{"E", "W", "SIG", "SNAN"}, starts));
}

// `new` becomes `new_`, so `new_` has to become `new__`.
std::string avoid_reserved(const std::string& name) {
  const std::string_view stem = std::string_view(name).substr(0, name.find_last_not_of('_') + 1);
  return is_reserved(stem) ? name + '_' : name;
}

// Whether the underscore at `at` would be read as part of an escape or a derivation, or is the compiler's.
bool is_special_underscore(std::string_view name, std::size_t at) {
  const std::string_view rest = name.substr(at);
  const auto is_hex = [](char c) { return is_digit(c) || (c >= 'A' && c <= 'F'); };
  if (rest.size() >= 4 && rest[1] == 'x' && is_hex(rest[2]) && is_hex(rest[3])) return true;
  if (at == 0) return rest.size() > 1 && (rest[1] == '_' || is_upper(rest[1]));
  return rest.starts_with(derived_from.substr(0, 3)) &&
         std::ranges::count(derivations, name.substr(0, at)) != 0 && rest.size() > 3 &&
         (rest[3] == '_' || !is_identifier_character(rest[3]));
}

std::string numbered(const std::string& base, int number) {
  if (number == 0) return base;
  return fmt::format("{}{}{}", base, base.ends_with('_') ? "" : "_", number + 1);
}

}  // namespace

bool is_identifier_character(char character) {
  return is_lower(character) || is_upper(character) || is_digit(character) || character == '_';
}

bool may_be_macro(std::string_view name) {
  bool is_listed = false;
  for_each_identifier(macros, [&](std::string_view word) { is_listed = is_listed || word == name; });
  return is_listed || has_macro_shape(name);
}

bool is_reserved(std::string_view name) {
  static const Set<std::string_view> words = [] {
    Set<std::string_view> all;
    for (const auto list : {keywords, runtime_names, macros}) {
      for_each_identifier(list, [&](std::string_view word) { all.insert(word); });
    }
    return all;
  }();
  return words.contains(name) || has_macro_shape(name);
}

std::string escaped_name(std::string_view name) {
  if (const auto space = name.find(' '); name.starts_with('[') && space != std::string_view::npos) {
    const std::string_view inner = name.substr(space + 1, name.size() - space - 2);
    return fmt::format("{}{}{}", name.substr(1, space - 1), derived_from, escaped_name(inner));
  }
  std::string result;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const bool plain = name[i] == '_' ? !is_special_underscore(name, i) : is_identifier_character(name[i]);
    result += plain ? std::string(1, name[i]) : fmt::format("_x{:02X}", static_cast<unsigned char>(name[i]));
  }
  return result;
}

std::string interface_name(std::string_view name) { return avoid_reserved(escaped_name(name)); }

std::string readable_name(std::string_view name) {
  constexpr std::size_t longest = 40;
  std::string result;
  for (const char character : name.substr(0, longest)) {
    if (character != '_' && is_identifier_character(character)) {
      result += character;
    } else if (!result.empty() && result.back() != '_') {
      result += '_';
    }
  }
  if (result.ends_with('_')) result.pop_back();
  if (result.empty() || is_digit(result[0])) result.insert(0, 1, 'v');
  return avoid_reserved(result);
}

std::string cpp_string(std::string_view text) {
  std::string result = "\"";
  for (const char byte : text) {
    if (byte == '\n') {
      result += "\\n";
    } else if (byte == '"' || byte == '\\' || (byte == '?' && result.back() == '?')) {  // ??/ is a trigraph
      result += {'\\', byte};
    } else if (byte < ' ' || byte > '~') {
      result += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
    } else {
      result += byte;
    }
  }
  return result + '"';
}

bool Names::is_taken(const std::string& name) const {
  const auto found = taken_.find(name);
  return (found != taken_.end() && found->second) || (outer_ != nullptr && outer_->is_taken(name));
}

std::string Names::scoped(const std::string& base) {
  int& next = next_scoped_[base];
  const int first = next;
  std::string name = numbered(base, next++);
  while (is_taken(name)) name = numbered(base, next++);
  reserve(name);
  trail_.push_back({name, base, first});
  return name;
}

std::string Names::unique(const std::string& base) {
  int& next = next_unique_[base];
  std::string name = numbered(base, next++);
  while (taken_.contains(name) || is_taken(name)) name = numbered(base, next++);
  reserve(name);
  return name;
}

void Names::release(std::size_t mark) {
  for (; trail_.size() > mark; trail_.pop_back()) {
    taken_[trail_.back().name] = false;
    next_scoped_[trail_.back().base] = trail_.back().number;
  }
}

}  // namespace rewrite::backend
