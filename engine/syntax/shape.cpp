#include "syntax/shape.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "support/utf8.hpp"

namespace rewrite {
namespace {

using Shape = Phrase::Shape;

struct Keyword {
  std::string_view name;
  std::uint8_t header;
  bool always_breaks = false;
};

constexpr auto declaration_keywords = std::to_array<Keyword>({{"def", 4},
                                                              {"edef", 4},
                                                              {"fact", 4},
                                                              {"forall", 2},
                                                              {"rule", 3},
                                                              {"equiv", 3},
                                                              {"infer", 3},
                                                              {"cost", 3},
                                                              {"test", 3},
                                                              {"goal", 3},
                                                              {"producer", 4, true},
                                                              {"transformer", 5, true},
                                                              {"consumer", 5, true}});
constexpr auto body_keywords = std::to_array<Keyword>(
    {{"lam", 2}, {"let", 2}, {"assert", 2}, {"loop", 3}, {"while", 2}, {"$join", 2}, {"as", 2}});

// A variable may have a keyword's name, but its binding is too short to have a body.
const Keyword* keyword_of(const Phrase& list, std::span<const Keyword> keywords) {
  const auto found = std::ranges::find(keywords, list.head(), &Keyword::name);
  return found != keywords.end() && list.items.size() > found->header ? &*found : nullptr;
}

std::ptrdiff_t width_of(std::string_view text) {
  return text.find('\n') == std::string_view::npos ? static_cast<std::ptrdiff_t>(count_characters(text))
                                                   : endless;
}

bool is_parameter(const Phrase& phrase) { return phrase.items.size() > 2 && phrase.items[1].text == ":"; }
bool is_parameters(const Phrase& phrase) {
  return is_parameter(phrase) || (!phrase.items.empty() && is_parameter(phrase.items[0]));
}

// `((x y) value)`, as against `((x a) (y b))`.
bool is_unpacking(const Phrase& list) {
  return list.items.size() == 2 && list.items[1].items.size() != 2 &&
         std::ranges::all_of(list.items[0].items, &Phrase::is_word);
}

void classify(Phrase& list) {
  if (const Keyword* keyword = keyword_of(list, body_keywords)) {
    list.shape = Shape::Body;
    list.header = keyword->header;
  } else if (list.items.empty() || is_parameters(list)) {
    list.shape = Shape::Parameters;
  } else if (!list.items[0].is_word() && !is_unpacking(list)) {
    list.shape = Shape::Column;
  } else if (list.items.size() > 2 && is_parameters(list.items[1])) {  // a join point
    list.shape = Shape::Body;
    list.header = 2;
  } else {
    list.shape = Shape::Call;
  }
}

// The furthest that an item reaches when the list is broken in its usual way.
std::ptrdiff_t reach_of(const Phrase& list) {
  std::ptrdiff_t reach = 0;
  for (std::size_t index = 0; index < list.items.size(); ++index) {
    const bool is_last = index + 1 == list.items.size();
    std::ptrdiff_t indent = index == 0 ? 1 : list.items[0].width + 2;
    if (list.shape == Shape::Column || list.shape == Shape::Parameters) indent = 1;
    if (list.shape == Shape::Body && index >= list.header) indent = is_last && is_chain(list) ? 0 : 2;
    if (list.shape == Shape::Call && is_last && ends_in_lambda(list)) indent = 0;
    reach = std::max(reach, indent + list.items[index].needed);
  }
  return std::min(reach, endless);
}

void measure(Phrase& phrase, std::ptrdiff_t comfortable, bool is_declaration) {
  phrase.width = width_of(phrase.text);
  if (!phrase.is_list()) {
    phrase.needed = std::min(phrase.width, comfortable);
    return;
  }
  phrase.width += width_of(phrase.before_closing) + (phrase.items.empty() ? 1 : 0);
  for (Phrase& item : phrase.items) {
    measure(item, comfortable, is_declaration && phrase.head() == "forall" && &item == &phrase.items.back());
    phrase.width = std::min(phrase.width + width_of(item.before) + item.width + 1, endless);
  }
  if (const Keyword* keyword = is_declaration ? keyword_of(phrase, declaration_keywords) : nullptr) {
    phrase.shape = Shape::Declaration;
    phrase.header = keyword->header;
    if (keyword->always_breaks) phrase.width = endless;
  } else if (phrase.width >= endless || (phrase.text == "(" && !phrase.items.empty())) {
    classify(phrase);
  }
  phrase.needed = std::min(phrase.width, std::max(comfortable, reach_of(phrase)));
}

}  // namespace

void measure(Phrase& phrase, std::ptrdiff_t comfortable) { measure(phrase, comfortable, true); }

std::ptrdiff_t width_of(const std::vector<Remark>& remarks) {
  if (remarks.empty()) return 0;
  return remarks[0].place == Remark::Place::Inline ? width_of(remarks[0].text) + 1 : endless;
}

bool ends_in_lambda(const Phrase& call) {
  const auto is_lambda = [](const Phrase& item) { return item.shape == Shape::Body && item.head() == "lam"; };
  return is_lambda(call.items.back()) && std::ranges::count_if(call.items, is_lambda) == 1 &&
         call.head() != "if";
}

bool is_chain(const Phrase& body) {
  const Phrase& last = body.items.back();
  return body.items.size() == 3 && last.shape == Shape::Body && last.head() == body.head() &&
         (body.head() == "let" || body.head() == "$join" || body.head() == "assert");
}

}  // namespace rewrite
