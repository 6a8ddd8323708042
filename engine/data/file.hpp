#pragma once

#include "data/array.hpp"
#include "rewrite/data_format.hpp"
#include "support/error.hpp"

namespace rewrite::data {

// A .npy or .csv file that is to be an argument. Bad input is thrown as an Error.
class File {
 public:
  // It joins the sources, so that it is listed among the inputs.
  static std::unique_ptr<File> open(const std::string& path, std::string bytes, Sources& sources);
  virtual ~File() = default;

  // For a parameter that does not say which type it wants.
  virtual Type natural_type() const = 0;
  Array read(Type type, bool single_precision, std::vector<Problem>& warnings) const;

 protected:
  explicit File(std::string name) : name_(std::move(name)) {}
  // `layout` is that of `type`.
  virtual Array read_as(Type type, const Layout& layout, std::vector<Problem>& warnings) const = 0;
  [[noreturn]] void refuse(Type type, std::string_view cause, Position at = {}) const;

  std::string name_;
};

// Makes a .npy or .csv file of a result.
class Encoder {
 public:
  // Throws an Error if such a file cannot hold that type.
  Encoder(DataFormat format, Type type, bool single_precision);

  const Layout& layout() const { return layout_; }
  // The pieces of the file, in order.
  std::vector<SharedBytes> encode(const Array& array) const;

 private:
  DataFormat format_;
  Layout layout_;
};

}  // namespace rewrite::data
