#ifndef REWRITE_RUNTIME_PYTHON_RESULTS
#define REWRITE_RUNTIME_PYTHON_RESULTS

#include <pybind11/numpy.h>

#include <string_view>
#include <typeinfo>
#include <vector>

#include "opaque.hpp"
#include "optional.hpp"
#include "python_numbers.hpp"
#include "tensor.hpp"
#include "tuple.hpp"

// Hidden, as pybind11's types are, so that each module has its own.
#pragma GCC visibility push(hidden)
namespace rewrite::runtime::python {

namespace py = pybind11;

// Its name is that of the type, so that it is never taken for another.
template <class T>
py::capsule in_capsule(T value) {
  return py::capsule(new T(std::move(value)), typeid(T).name(), [](PyObject* capsule) {
    delete static_cast<T*>(PyCapsule_GetPointer(capsule, typeid(T).name()));
  });
}

template <class T>
py::object to_python(T value);

template <class T, int Rank>
py::object to_lists(const Tensor<T, Rank>& tensor, int dimension, T*& next) {
  if (dimension == Rank) return to_python(std::move(*next++));
  py::list rows;
  for (Int i = 0; i < tensor.size(dimension); ++i) rows.append(to_lists(tensor, dimension + 1, next));
  return rows;
}

// Python may write to the array, so its elements are copied if they are an argument's, a constant's or
// another result's. Otherwise the array takes them over.
template <class T, int Rank>
py::object tensor_to_python(Tensor<T, Rank> tensor) {
  T* elements = tensor.mutable_data();
  if constexpr (Number<T>) {
    std::vector<py::ssize_t> shape;
    for (int d = 0; d < Rank; ++d) shape.push_back(tensor.size(d));
    return py::array(py::dtype::of<Stored<T>>(), std::move(shape), elements, in_capsule(std::move(tensor)));
  } else {
    return to_lists(tensor, 0, elements);
  }
}

template <class T>
py::object to_python(T value) {
  if constexpr (std::is_same_v<T, Felt>) {
    return py::int_(value.residue);
  } else if constexpr (Number<T> || is_string<T>) {
    return py::cast(value);
  } else if constexpr (requires { T::rank; }) {
    return tensor_to_python(std::move(value));
  } else if constexpr (requires { value.present; }) {
    return value.present ? to_python(std::move(value.value)) : py::none();
  } else if constexpr (requires { T::arity; }) {
    return value.apply([]<class... Part>(const Part&... parts) {
      return py::make_tuple(to_python(std::move(const_cast<Part&>(parts)))...);
    });
  } else {
    return in_capsule(std::move(value));
  }
}

}  // namespace rewrite::runtime::python
#pragma GCC visibility pop

#endif
