#ifndef REWRITE_RUNTIME_PYTHON_ARGUMENTS
#define REWRITE_RUNTIME_PYTHON_ARGUMENTS

#include <algorithm>
#include <string>

#include "lasting.hpp"
#include "python_results.hpp"

#pragma GCC visibility push(hidden)
namespace rewrite::runtime::python {

// Whether an int may stand for a float, and a list for a tuple. Overloads are tried without that first.
enum class Kinds { Same, Widened };

template <class Signature>
struct Callable;

// Reads Python's objects as the program's values, which may view them for as long as the reader lives.
// Each read() gives false if the object does not fit.
class Reader {
 public:
  explicit Reader(Kinds kinds) : kinds_(kinds) {}

  // "[2]: expected float64, got str"
  std::string problem() const { return place_ + ": " + problem_; }

  template <Number T>
  bool read(py::handle given, T& number) {
    PyObject* object = given.ptr();
    if (PyFloat_Check(object) && allows<T>('f'))
      return convert(PyFloat_AS_DOUBLE(object), number) || cannot_hold<T>(given);
    if (PyLong_Check(object) && allows<T>(PyBool_Check(object) ? 'b' : 'i'))
      return read_int(given, number) || cannot_hold<T>(given);
    const py::object array = as_array(given);
    if (!array || as<py::array>(array).ndim() != 0 || !allows<T>(kind(array)))
      return expected(name_of<T>, given);
    return read_elements(array, &number);
  }

  bool read(py::handle given, std::string_view& text) {
    if (!PyUnicode_Check(given.ptr())) return expected("str", given);
    py::ssize_t size = 0;
    const char* bytes = PyUnicode_AsUTF8AndSize(given.ptr(), &size);
    if (bytes == nullptr) throw py::error_already_set();
    text = {bytes, std::size_t(size)};
    kept_.push_back(as<py::object>(given));
    return true;
  }

  template <class T>
  bool read(py::handle given, Optional<T>& optional) {
    optional.present = !given.is_none();
    return !optional.present || read(given, optional.value);
  }

  template <class... T>
  bool read(py::handle given, Tuple<T...>& tuple) {
    const bool may_be = PyTuple_Check(given.ptr()) || kinds_ == Kinds::Widened;
    const py::object items = may_be ? items_of(given) : py::object();
    if (!items || py::len(items) != sizeof...(T)) {
      return expected("a tuple of " + std::to_string(sizeof...(T)), given,
                      items ? " of " + std::to_string(py::len(items)) : "");
    }
    return tuple.apply([&](const T&... parts) {
      [[maybe_unused]] Int next = 0;
      return (read_item(items, next++, const_cast<T&>(parts)) && ...);
    });
  }

  template <class T, int Rank>
  bool read(py::handle given, Tensor<T, Rank>& tensor) {
    if constexpr (Number<T>) {
      const py::object array = as_array(given);
      if (array && kind(array) != 'O') return read_array(array, tensor);
    }
    if constexpr (Rank == 0) {
      return read(given, *tensor.mutable_data());
    } else {
      const py::object items = items_of(given);
      return items ? read_rows(items, tensor) : expected(Number<T> ? "an array or a list" : "a list", given);
    }
  }

  template <class Tag>
  bool read(py::handle given, Opaque<Tag>& handle) {
    const char* name = typeid(handle).name();
    if (!PyCapsule_IsValid(given.ptr(), name)) return expected("a handle of the parameter's type", given);
    handle = *static_cast<Opaque<Tag>*>(PyCapsule_GetPointer(given.ptr(), name));
    return true;
  }

  template <class Signature>
  bool read(py::handle given, Callable<Signature>& callable) {
    callable.function = given;
    return PyCallable_Check(given.ptr()) || expected("a function", given);
  }

 private:
  template <class T>
  static T as(py::handle object) {
    return py::reinterpret_borrow<T>(object);
  }
  static char kind(py::handle array) { return as<py::array>(array).dtype().kind(); }
  static bool is_list(py::handle given) { return PyList_Check(given.ptr()) || PyTuple_Check(given.ptr()); }

  // Null if it is none. A list is left to be read item by item, since NumPy rounds those of mixed kinds.
  static py::object as_array(py::handle given) {
    PyObject* object = given.ptr();
    if (is_list(given) || PyFloat_Check(object) || PyLong_Check(object) || PyUnicode_Check(object)) return {};
    if (Py_TYPE(object) == py::detail::npy_api::get().PyArray_Type_) return as<py::object>(given);
    // NumPy would hand over what lies under a mask.
    if (py::isinstance<py::array>(given) && py::hasattr(given, "mask")) return {};
    return py::array::ensure(given);
  }

  // A tuple, which nothing can change while it is read, or null.
  static py::object items_of(py::handle given) {
    if (is_list(given)) return py::tuple(as<py::object>(given));
    const py::object array = as_array(given);
    if (!array || as<py::array>(array).ndim() == 0) return {};
    return py::tuple(array);
  }

  template <Number T>
  bool allows(char given) const {
    const int from = generality(given);
    const int to = generality(kind_of<T>);
    return from == to || (kinds_ == Kinds::Widened && from >= 0 && from < to);
  }

  bool refuse(std::string problem) {
    problem_ = std::move(problem);
    return false;
  }
  bool expected(const std::string& wanted, py::handle given, const std::string& detail = "") {
    return refuse("expected " + wanted + ", got " + Py_TYPE(given.ptr())->tp_name + detail);
  }
  template <Number T>
  bool cannot_hold(py::handle value) {
    return refuse(std::string(name_of<T>) + " cannot hold " + std::string(py::str(value)));
  }

  template <Number T>
  static bool read_int(py::handle given, T& number) {
    int overflow = 0;
    const Int small = PyLong_AsLongLongAndOverflow(given.ptr(), &overflow);
    if (overflow == 0) return convert(small, number);
    const auto large = [&] {
      if constexpr (kind_of<T> == 'f') {
        return PyLong_AsDouble(given.ptr());
      } else {
        return Unsigned(PyLong_AsUnsignedLongLong(given.ptr()));
      }
    }();
    PyErr_Clear();  // an overflow fails the comparison
    return convert(large, number) && to_python(number).equal(given);
  }

  template <class T>
  bool read_item(py::handle items, Int index, T& item) {
    if (read(PyTuple_GET_ITEM(items.ptr(), index), item)) return true;
    place_.insert(0, "[" + std::to_string(index) + "]");
    return false;
  }

  template <class T, int Rank>
  bool read_rows(py::handle items, Tensor<T, Rank>& tensor) {
    Int sizes[Rank] = {Int(py::len(items))};
    tensor = Tensor<T, Rank>::of_size(sizes);
    for (Int i = 0; i < sizes[0]; ++i) {
      if constexpr (Rank == 1) {
        if (!read_item(items, i, tensor.slot(i))) return false;
      } else {
        Tensor<T, Rank - 1> row;
        if (!read_item(items, i, row)) return false;
        for (int d = 1; d < Rank; ++d) {
          if (i > 0 && sizes[d] != row.size(d - 1))
            return refuse("rows 0 and " + std::to_string(i) + " differ in size");
          sizes[d] = row.size(d - 1);
        }
        if (i == 0) tensor = Tensor<T, Rank>::of_size(sizes);
        std::copy(row.begin(), row.end(), tensor.mutable_data() + i * row.size());
      }
    }
    return true;
  }

  // The array itself, if its elements are of this type, aligned and in row-major order.
  template <class T>
  static py::array laid_out_as(const py::object& array) {
    constexpr int aligned = py::detail::npy_api::NPY_ARRAY_ALIGNED_;
    constexpr int layout = py::array::c_style | py::array::forcecast | aligned;
    return py::array_t<T, layout>(array);
  }

  template <Number T, int Rank>
  bool read_array(const py::object& given, Tensor<T, Rank>& tensor) {
    const auto array = as<py::array>(given);
    if (array.ndim() != Rank || !allows<T>(kind(array))) {
      if (kinds_ == Kinds::Same) return false;  // NumPy is slow to name a type, and another try follows
      return refuse("expected a " + std::to_string(Rank) + "-D array of " + name_of<T> + ", got a " +
                    std::to_string(array.ndim()) + "-D array of " + std::string(py::str(array.dtype())));
    }
    Int sizes[Rank > 0 ? Rank : 1] = {};
    std::copy_n(array.shape(), Rank, sizes);
    if (kind(array) == kind_of<T> && array.itemsize() == sizeof(T)) {
      const py::array elements = laid_out_as<Stored<T>>(array);
      if (are_values<T>(elements.data(), elements.size())) {
        tensor = Tensor<T, Rank>(static_cast<const T*>(elements.data()), sizes);
        kept_.push_back(elements);
        return true;
      }
    }
    tensor = Tensor<T, Rank>::of_size(sizes);
    return read_elements(array, tensor.mutable_data());
  }

  // They go by way of the widest type of their kind.
  template <Number T>
  bool read_elements(const py::object& array, T* numbers) {
    const auto by_way_of = [&]<class Wide>(Wide) {
      const py::array wide = laid_out_as<Wide>(array);
      const auto* elements = static_cast<const Wide*>(wide.data());
      for (Int i = 0, count = wide.size(); i < count; ++i) {
        if (!convert(elements[i], numbers[i])) return cannot_hold<T>(wide.attr("flat")[py::int_(i)]);
      }
      return true;
    };
    if (kind(array) == 'f') return as<py::array>(array).itemsize() > 8 ? by_way_of(0.0L) : by_way_of(0.0);
    return kind(array) == 'u' ? by_way_of(Unsigned()) : by_way_of(Int());
  }

  Kinds kinds_;
  std::vector<py::object> kept_;
  std::string place_;
  std::string problem_;
};

// A function of Python's, which the program may call from any thread.
template <class Result, class... Parameters>
struct Callable<Result(Parameters...)> {
  Result operator()(Parameters... operands) const {
    const py::gil_scoped_acquire lock;
    const py::object given = function(to_python(std::move(operands))...);
    Reader reader(Kinds::Widened);
    Result result{};
    if (!reader.read(given, result))
      throw py::type_error("the result of " + std::string(py::repr(function)) + reader.problem());
    return owned(std::move(result));
  }

  py::handle function;
};

}  // namespace rewrite::runtime::python
#pragma GCC visibility pop

#endif
