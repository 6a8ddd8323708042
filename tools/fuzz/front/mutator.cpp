// Mutations of whole forms. Changing bytes mostly unbalances the brackets, which tests only the reader.

#include <algorithm>
#include <random>
#include <string>
#include <string_view>
#include <vector>

extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t capacity);

namespace {

// One of the text's words or bracketed lists, or else all of it.
std::string_view random_form(std::string_view text, std::minstd_rand& random) {
  std::vector<std::string_view> forms;
  std::vector<std::size_t> open;
  std::size_t word = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (std::string_view("()[] \n").find(text[i]) == std::string_view::npos) continue;
    if (word < i) forms.push_back(text.substr(word, i - word));
    word = i + 1;
    if (text[i] == '(' || text[i] == '[') open.push_back(i);
    if ((text[i] == ')' || text[i] == ']') && !open.empty()) {
      forms.push_back(text.substr(open.back(), word - open.back()));
      open.pop_back();
    }
  }
  return forms.empty() ? text : forms[random() % forms.size()];
}

// Deletes, wraps, repeats or replaces a form of `text`, or puts one from `donor` beside it.
std::size_t splice(std::string_view text, std::string_view donor, char* out, std::size_t capacity,
                   unsigned seed) {
  std::minstd_rand random(seed);
  const std::string_view place = random_form(text, random);
  const std::string old(place);
  const std::string other(random_form(donor, random));
  const std::vector<std::string> choices{"", "(" + old + ")", old + " ...", old + " " + other, other, other};
  std::string result(text);
  result.replace(place.data() - text.data(), place.size(), choices[random() % choices.size()]);
  return result.copy(out, capacity);
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t capacity,
                                               unsigned seed) {
  if (seed % 4 == 0) return LLVMFuzzerMutate(data, size, capacity);
  return splice({data, size}, {data, size}, data, capacity, seed);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const char* data, std::size_t size, const char* other,
                                                 std::size_t other_size, char* out, std::size_t capacity,
                                                 unsigned seed) {
  return splice({data, size}, {other, other_size}, out, capacity, seed);
}
