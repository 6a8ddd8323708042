#ifndef REWRITE_RUNTIME_TENSOR
#define REWRITE_RUNTIME_TENSOR

#include <atomic>
#include <initializer_list>
#include <new>
#include <type_traits>

#include "bounds.hpp"
#include "pool.hpp"

namespace rewrite::cpp {
template <class T>
struct Optional;
}  // namespace rewrite::cpp

namespace rewrite::runtime {

// A tensor's elements follow it in memory.
struct Block {
  std::atomic<Int> references;
  long long capacity;
  void* memory;
  int grade;                           // of the memory, in the Pool
  std::atomic<bool> is_free_of_views;  // as far as is known
};

template <class T>
inline constexpr bool is_string = requires(T text) { text.remove_prefix(0); };

template <class T>
inline constexpr bool may_hold_view = is_string<T> || requires { T::rank; };
template <class T>
inline constexpr bool may_hold_view<Optional<T>> = may_hold_view<T>;
template <class... T>
inline constexpr bool may_hold_view<Tuple<T...>> = (may_hold_view<T> || ...);

// Whether some tensor in the value views memory that is not its own, or some string may.
template <class T>
bool holds_view(const T& value) {
  bool found = false;
  if constexpr (requires { T::rank; }) {
    found = value.holds_view();
  } else if constexpr (is_string<T>) {
    found = !value.empty();
  } else if constexpr (requires { value.present; }) {
    found = holds_view(value.value);
  } else if constexpr (requires { T::arity; }) {
    value.each([&](const auto& component) { found = found || holds_view(component); });
  }
  return found;
}

// An Int that braces make from any integer, a std::size_t too.
struct Extent {
  Extent() = default;
  template <class Integer>
    requires(std::is_convertible_v<Integer, Int> && !std::is_floating_point_v<Integer>)
  constexpr Extent(Integer given) : size(Int(given)) {}

  Int size = 0;
};

// A std::span, a std::vector or the like, whose elements are T and lie side by side.
template <class Range, class T>
concept viewable_as =
    requires(Range& range) { requires std::is_same_v<std::remove_cvref_t<decltype(*range.data())>, T>; };

// Rows and strings convert, but numbers do not: that could round, and would blur overloads.
template <class From, class To>
concept element_for =
    std::is_same_v<From, To> || (std::is_class_v<To> && std::is_convertible_v<const From&, To>);

}  // namespace rewrite::runtime

namespace rewrite::cpp {

// Elements in row-major order. Copies share them by reference count, and a change copies them first unless
// nothing else refers to them. A tensor that views a caller's elements neither frees nor changes them.
template <class T, int Rank>
class Tensor {
  static constexpr int axes = Rank > 0 ? Rank : 1;  // C++ has no empty arrays
  using Shape = runtime::Extent[axes];

 public:
  using value_type = T;
  static constexpr int rank = Rank;

  Tensor() = default;
  Tensor(std::initializer_list<T> items)
    requires(Rank == 1)
      : Tensor(Tensor(items.begin(), {Int(items.size())}).copy()) {}
  // A view.
  template <class Integer>
    requires std::is_integral_v<Integer>
  constexpr Tensor(const T* data, const Integer (&sizes)[axes]) : data_(const_cast<T*>(data)) {
    for (int d = 0; d < Rank; ++d) sizes_[d] = Int(sizes[d]);
  }
  constexpr Tensor(const T* data, const Shape& shape) : data_(const_cast<T*>(data)) {
    for (int d = 0; d < Rank; ++d) sizes_[d] = shape[d].size;
  }
  // A view of a container. One that is about to go is copied.
  template <runtime::viewable_as<T> Range>
    requires(Rank == 1 && !std::is_same_v<std::remove_cvref_t<Range>, Tensor>)
  Tensor(Range&& range) : Tensor(range.data(), {Int(range.size())}) {
    if constexpr (!std::is_reference_v<Range> && !requires { range.subspan(0); }) *this = copy();
  }
  // The same, with the container's elements in row-major order.
  template <runtime::viewable_as<T> Range>
    requires(Rank > 1)
  Tensor(Range&& range, const Shape& shape) : Tensor(nullptr, shape) {
    Int sizes[axes];
    for (int d = 0; d < Rank; ++d) sizes[d] = size(d);
    *this = shaped(sizes, std::forward<Range>(range), "");
  }
  // A container that cannot be viewed as a whole: one of bools, or of rows or strings, which are viewed.
  template <class Range>
    requires(Rank == 1 && !runtime::viewable_as<Range, T> &&
             runtime::element_for<typename Range::value_type, T> && requires(Range& range) { range.size(); })
  Tensor(Range& range) : Tensor(filled({range.size()})) {
    T* next = data_;
    for (auto&& item : range) *next++ = item;
  }

  Tensor(const Tensor& other) : Tensor(other, other.block_) {
    if (block_ != nullptr) block_->references.fetch_add(1, std::memory_order_relaxed);
  }
  Tensor(Tensor&& other) noexcept : Tensor(other, std::exchange(other.block_, nullptr)) {
    other.sizes_[0] = 0;
  }
  Tensor& operator=(Tensor other) noexcept {
    data_ = other.data_;
    std::swap(block_, other.block_);
    for (int d = 0; d < Rank; ++d) sizes_[d] = other.sizes_[d];
    return *this;
  }
  constexpr ~Tensor() {
    if (block_ != nullptr) release(block_);
  }

  static Tensor filled(const Shape& shape, const T& value = T()) {
    Int sizes[axes] = {};
    for (int d = 0; d < Rank; ++d) sizes[d] = runtime::check_size(shape[d].size, "");
    Tensor result = of_size(sizes);
    for (Int i = 0, count = result.size(); i < count; ++i) result.data_[i] = value;
    return result;
  }
  // Its elements are still to be written, through slot().
  [[gnu::always_inline]] static Tensor of_size(const Int (&sizes)[axes], const char* where = "") {
    Tensor result(nullptr, sizes);
    result.own(allocate(count_of(sizes), where));
    return result;
  }
  // An empty vector.
  static Tensor with_room(Int capacity, const char* where) {
    Tensor result;
    result.own(allocate(capacity > 0 ? capacity : 0, where));
    return result;
  }
  static Tensor shaped(const Int (&sizes)[axes], Tensor<T, 1> elements, const char* where) {
    for (int d = 0; d < Rank; ++d) runtime::check_size(sizes[d], where);
    runtime::require(count_of(sizes) == elements.size(), "the elements do not fit the size", where);
    Tensor result(elements.data_, sizes);
    result.block_ = std::exchange(elements.block_, nullptr);
    return result;
  }
  // With elements of its own.
  Tensor copy() const {
    Tensor result(*this, nullptr);
    result.own(cloned(data_, size(), size()));
    return result;
  }

  // These must not outlive this tensor.
  Tensor view() const { return Tensor(*this, nullptr); }
  Tensor<T, 1> slice(const Int (&first)[axes], Int count, const char* where) const {
    if (count == 0) return {};
    const T& start = at(first, where);
    if (count > size(Rank - 1) - first[Rank - 1])
      runtime::check_element(size(Rank - 1), size(Rank - 1), where);
    return Tensor<T, 1>(&start, {count});
  }

  Int size(int dimension) const { return sizes_[dimension]; }
  // The number of elements.
  Int size() const {
    runtime::Unsigned count = 1;
    for (int d = 0; d < Rank; ++d) count *= runtime::Unsigned(sizes_[d]);
    return Int(count);
  }
  bool empty() const { return size() == 0; }
  const T* data() const { return data_; }
  const T* begin() const { return data_; }
  const T* end() const { return data_ + size(); }

  const T& operator[](Int index) const { return data_[index]; }
  const T& operator()(auto... index) const { return data_[offset({Int(index)...})]; }
  const T& at(const Int (&index)[axes], const char* where) const {
    for (int d = 0; d < Rank; ++d) runtime::check_element(index[d], size(d), where);
    return data_[offset(index)];
  }
  const T& at(Int index, const char* where) const {
    runtime::check_element(index, size(), where);
    return data_[index];
  }

  // A copy, as a std::vector or the like.
  template <template <class, class> class Container, class Element, class Allocator>
    requires(requires {
      typename Container<Element, Allocator>::allocator_type;
    } && (std::is_same_v<Element, T> || (std::is_class_v<T> && std::is_constructible_v<Element, const T&>)))
  operator Container<Element, Allocator>() const {
    return Container<Element, Allocator>(begin(), end());
  }

  // For writing. The elements are copied first, if they are viewed or shared.
  T* mutable_data() {
    unshare();
    if (block_ != nullptr) block_->is_free_of_views.store(false, std::memory_order_relaxed);
    return data_;
  }
  T& mutable_at(auto... index)
    requires(sizeof...(index) == axes)
  {
    at({Int(index)...}, "");
    return mutable_data()[offset({Int(index)...})];
  }

  // Only while nothing else refers to the elements.
  T& slot(auto... index) { return data_[offset({index...})]; }
  void put(const Int (&index)[axes], T value) { store(offset(index), std::move(value)); }
  void put(const Int (&index)[axes], T value, const char* where) {
    at(index, where);
    put(index, std::move(value));
  }

  // Makes sure of that.
  void unshare() {
    if (!is_alone()) [[unlikely]]
      own(replaced(block_, data_, size(), size()));
  }
  void set(const Int (&index)[axes], T value) {
    unshare();
    put(index, std::move(value));
  }
  void set(const Int (&index)[axes], T value, const char* where) {
    at(index, where);
    set(index, std::move(value));
  }
  T& element(const Int (&index)[axes]) {
    unshare();
    return data_[offset(index)];
  }
  T& element(const Int (&index)[axes], const char* where) {
    at(index, where);
    return element(index);
  }
  // Makes it alone, with these sizes. An element whose index is still in range stays.
  void resize(const Int (&sizes)[axes], const char* where) {
    bool is_same = true;
    for (int d = 0; d < Rank; ++d) is_same = is_same && sizes_[d] == sizes[d];
    if (!is_same) [[unlikely]]
      *this = resized(std::move(*this), of_size(sizes, where));
    unshare();
    if constexpr (runtime::may_hold_view<T>) {
      if (block_ != nullptr) block_->is_free_of_views.store(false, std::memory_order_relaxed);
    }
  }
  void push(T value) {
    const Int count = size();
    if (!has_room(count + 1)) [[unlikely]]
      own(replaced(block_, data_, count, 2 * count + 4));
    store(count, std::move(value));
    sizes_[0] = count + 1;
  }
  // A view of `more` new elements at the end, which are still to be written.
  Tensor appended(Int more, const char* where) {
    const Int count = size();
    if (more > most_elements) throw runtime::OutOfMemory(where);
    if (more > 0 && !has_room(count + more))
      own(replaced(block_, data_, count, count + more + (is_alone() ? count : 0)));
    sizes_[0] = count + more;
    return Tensor(data_ + count, {more});
  }
  void extend(const Tensor& more) {
    const Int count = size();
    appended(more.size(), "");
    for (Int i = 0; i < more.size(); ++i) store(count + i, more[i]);
  }

  // It looks through the elements only once, so that handing a nested tensor to and fro stays cheap.
  bool holds_view() const {
    if (block_ == nullptr) return data_ != nullptr;
    if constexpr (runtime::may_hold_view<T>) {
      if (block_->is_free_of_views.load(std::memory_order_relaxed)) return false;
      for (const T& element : *this) {
        if (runtime::holds_view(element)) return true;
      }
      mark_free_of_views();
    }
    return false;
  }
  void mark_free_of_views() const {
    if (block_ != nullptr) block_->is_free_of_views.store(true, std::memory_order_relaxed);
  }

  friend bool operator==(const Tensor& a, const Tensor& b) {
    bool same = true;
    for (int d = 0; d < Rank; ++d) same = same && a.size(d) == b.size(d);
    for (Int i = 0; same && i < a.size(); ++i) same = a[i] == b[i];
    return same;
  }

 private:
  template <class, int>
  friend class Tensor;

  using Block = runtime::Block;
  static constexpr Int most_elements = (Int(1) << 46) / Int(sizeof(T));

  Tensor(const Tensor& other, Block* block) : data_(other.data_), block_(block) {
    for (int d = 0; d < Rank; ++d) sizes_[d] = other.sizes_[d];
  }

  Int offset(const Int (&index)[axes]) const {
    Int result = index[0];
    for (int d = 1; d < Rank; ++d) result = result * sizes_[d] + index[d];
    return result;
  }

  void store(Int place, T value) {
    if constexpr (runtime::may_hold_view<T>) {
      auto& flag = block_->is_free_of_views;
      if (flag.load(std::memory_order_relaxed) && runtime::holds_view(value))
        flag.store(false, std::memory_order_relaxed);
    }
    data_[place] = std::move(value);
  }

  bool is_alone() const {
    return block_ != nullptr && block_->references.load(std::memory_order_acquire) == 1;
  }
  bool has_room(Int count) const { return is_alone() && count <= block_->capacity; }

  // More than `most_elements` if it is too large.
  static Int count_of(const Int (&sizes)[axes]) {
    Int count = 1;
    for (int d = 0; d < Rank; ++d) {
      const Int size = sizes[d];
      const bool fits = size == 0 || Rank == 1 || count <= most_elements / size;
      count = fits ? count * size : most_elements + 1;
    }
    return count;
  }

  void own(Block* block) {
    block_ = block;
    data_ = block != nullptr ? reinterpret_cast<T*>(block + 1) : nullptr;
  }

  [[gnu::noinline, gnu::malloc]] static Block* allocate(Int capacity, const char* where) {
    if (capacity == 0) return nullptr;
    if (capacity > most_elements) throw runtime::OutOfMemory(where);
    const std::size_t bytes = std::size_t(capacity) * sizeof(T);
    const std::size_t slack = bytes >= 1024 ? 63 : 0;  // to start a large tensor on a cache line
    const int grade = runtime::Pool::grade_for(sizeof(Block) + bytes + slack);
    auto* memory = static_cast<char*>(runtime::Pool::take(grade));
    if (memory == nullptr) throw runtime::OutOfMemory(where);
    const std::size_t offset = -(reinterpret_cast<std::uintptr_t>(memory) + sizeof(Block)) & slack;
    auto* block = new (memory + offset) Block{1, capacity, memory, grade, false};
    for (Int i = 0; i < capacity; ++i) new (reinterpret_cast<T*>(block + 1) + i) T;
    return block;
  }

  // The slow paths take no `this`, so that a tensor's address does not escape and it can stay in registers.
  [[gnu::noinline]] static Block* cloned(const T* data, Int count, Int capacity) {
    Block* block = allocate(capacity, "");
    for (Int i = 0; i < count; ++i) reinterpret_cast<T*>(block + 1)[i] = data[i];
    return block;
  }

  [[gnu::noinline]] static Tensor resized(Tensor old, Tensor result) {
    for (Int i = 0; i < result.size(); ++i) {
      Int index[axes] = {};
      bool is_inside = true;
      for (Int d = Rank, rest = i; d-- > 0; rest /= result.sizes_[d]) {
        index[d] = rest % result.sizes_[d];
        is_inside = is_inside && index[d] < old.sizes_[d];
      }
      if (is_inside) result.data_[i] = old.data_[old.offset(index)];
    }
    return result;
  }

  // Were it marked cold, GCC could take the loops after a call of it for cold too, and not vectorise them.
  [[gnu::noinline]] static Block* replaced(Block* old, const T* data, Int count, Int capacity) {
    Block* block = cloned(data, count, capacity);
    if (old != nullptr) release(old);
    return block;
  }

  [[gnu::noinline]] static void release(Block* block) noexcept {
    if (block->references.load(std::memory_order_acquire) != 1 && --block->references != 0) return;
    for (Int i = 0; i < block->capacity; ++i) reinterpret_cast<T*>(block + 1)[i].~T();
    runtime::Pool::give(block->memory, block->grade);
  }

  // A tensor of rank 0 cannot be empty, so by default it views one blank element.
  static inline T blank_element{};
  static constexpr T* blank() {
    if constexpr (Rank > 0) {
      return nullptr;
    } else {
      return &blank_element;
    }
  }

  T* data_ = blank();
  Block* block_ = nullptr;
  long long sizes_[axes] = {};  // not Int, so that the compiler knows that writing an element leaves them
};

template <class T>
using Vec = Tensor<T, 1>;

}  // namespace rewrite::cpp

#endif
