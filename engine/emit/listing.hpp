#pragma once

#include <deque>
#include <string>
#include <vector>

namespace rewrite::emitter {

// Lines of C++ without their indentation, which follows from their braces.
class Listing {
 public:
  using Slot = std::size_t;

  // A name, and where in its line the declaration starts.
  struct Declared {
    std::string name;
    std::size_t offset = 0;  // npos if the line itself uses it
  };
  struct Line {
    std::string text;  // may be several lines
    std::vector<Declared> declares;
    bool removable = false;  // if nothing uses what it declares
  };

  void add(Line line) { fill(reserve(), std::move(line)); }
  void add(std::string text) { add(Line{std::move(text)}); }
  // A place for lines that may turn out to be needed.
  Slot reserve();
  // Appends to what is there.
  void fill(Slot slot, Line line);
  void replace(Slot slot, std::string text);
  bool has_lines_after(Slot slot) const { return end_ > slot + 1; }
  bool remove_last_if(std::string_view text);

  // Unused declarations are removed, or else marked [[maybe_unused]].
  std::string render() &&;

 private:
  void settle_unused();

  std::deque<Line> lines_;
  std::size_t end_ = 0;  // after the last line that is not empty
};

}  // namespace rewrite::emitter
