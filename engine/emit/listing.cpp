#include "emit/listing.hpp"

#include <algorithm>
#include <iterator>
#include <ranges>
#include <utility>

#include "emit/spelling.hpp"
#include "support/text.hpp"

namespace rewrite::emitter {
namespace {

constexpr std::size_t width = 110;

// Whether three lines are an `if` or a `for` around one plain statement.
bool is_short_block(std::string_view head, std::string_view statement, std::string_view tail) {
  return (head.starts_with("if (") || head.starts_with("for (")) && head.ends_with(" {") && tail == "}" &&
         statement.ends_with(';') && !statement.starts_with("[[");
}

// Drops each `continue` from which only the ends of `if`s lead to the end of its loop.
void drop_idle_continues(std::vector<std::string_view>& lines) {
  // For each open block, its first line and the `continue`s that would now run on to its end.
  struct Open {
    std::string_view head;
    std::vector<std::size_t> last;
    std::vector<std::size_t> last_before_else;
  };
  std::vector<Open> open(1);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = lines[i];
    if (line == "} else {") {
      open.back().last_before_else = std::exchange(open.back().last, {});
    } else if (line.starts_with('}')) {
      Open closed = std::move(open.back());
      open.pop_back();
      closed.last.insert(closed.last.end(), closed.last_before_else.begin(), closed.last_before_else.end());
      if (closed.head.starts_with("if (")) open.back().last = closed.last;
      if (!closed.head.starts_with("for (") && !closed.head.starts_with("while (")) continue;
      for (const std::size_t idle : closed.last) lines[idle] = {};
    } else {
      open.back().last.clear();
      if (line == "continue;" && !lines[i - 1].ends_with('{')) open.back().last.push_back(i);
      if (line.ends_with('{')) open.push_back({line});
    }
  }
  std::erase(lines, std::string_view());
}

}  // namespace

Listing::Slot Listing::reserve() {
  lines_.emplace_back();
  return lines_.size() - 1;
}

void Listing::fill(Slot slot, Line line) {
  end_ = std::max(end_, slot + 1);
  Line& there = lines_[slot];
  if (there.text.empty() && there.declares.empty()) {
    there = std::move(line);
  } else {
    there.text += (there.text.empty() ? "" : "\n") + line.text;
    there.declares.insert(there.declares.end(), line.declares.begin(), line.declares.end());
    there.removable = false;
  }
}

void Listing::replace(Slot slot, std::string text) { lines_[slot].text = std::move(text); }

bool Listing::remove_last_if(std::string_view text) {
  if (end_ == 0 || lines_[end_ - 1].text != text) return false;
  lines_[end_ - 1] = {};
  return true;
}

// No name hides another, so going backwards the uses seen since a name's last declaration are all its own.
void Listing::settle_unused() {
  Set<std::string> used;
  for (Line& line : std::views::reverse(lines_)) {
    if (line.removable && !used.contains(line.declares[0].name)) line = {};
    std::string marked;
    std::size_t done = 0;
    for (const auto& [name, offset] : line.declares) {
      if (used.contains(name) || offset == std::string::npos) continue;
      marked.append(line.text, done, std::max(offset, done) - done).append("[[maybe_unused]] ");
      done = std::max(offset, done);
    }
    line.text.replace(0, done, marked);
    for_each_identifier(line.text, [&](std::string_view name) { used.emplace(name); });
    for (const Declared& declared : line.declares) used.erase(declared.name);
  }
}

std::string Listing::render() && {
  constexpr std::size_t deepest_indent = 80;
  settle_unused();
  std::vector<std::string_view> lines;
  for (const Line& line : lines_) std::ranges::copy(lines_in(line.text), std::back_inserter(lines));
  drop_idle_continues(lines);

  std::string result;
  std::size_t indent = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = lines[i];
    if (line.starts_with('}')) indent -= 2;
    result.append(std::min(indent, deepest_indent), ' ');
    if (i + 2 < lines.size() && is_short_block(line, lines[i + 1], lines[i + 2]) &&
        indent + line.size() + lines[i + 1].size() <= width) {
      result.append(line.substr(0, line.size() - 1)).append(lines[i + 1]);
      i += 2;
    } else {
      result += line;
      if (line.ends_with('{')) indent += 2;
    }
    result += '\n';
  }
  return result;
}

}  // namespace rewrite::emitter
