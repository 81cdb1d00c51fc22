// NumPy arrays to and from the API's spans.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <algorithm>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ninefold/types.h"

namespace ninefold::python {

namespace nb = nanobind;

using GridArray = nb::ndarray<const uint8_t, nb::shape<-1, 81>, nb::c_contig, nb::device::cpu>;

inline std::span<const Grid> GridsOf(const GridArray& array) {
  return {reinterpret_cast<const Grid*>(array.data()), array.shape(0)};
}

// A new array, and a view through which to fill it.
template <typename T>
struct Column {
  nb::object array;
  std::span<T> items;
};

// NumPy allocates it, since it asks for huge pages, which are much quicker to touch.
template <typename T>
Column<T> NewColumn(size_t size, const char* dtype) {
  nb::object array = nb::module_::import_("numpy").attr("empty")(size, dtype);
  return {array, {static_cast<T*>(nb::cast<nb::ndarray<>>(array).data()), size}};
}

inline Column<Grid> NewGrids(size_t size) { return NewColumn<Grid>(size, "81u1"); }

// What `pick` gives for each row, as a column of T.
template <typename T, typename Rows, typename Pick>
nb::object Numbers(const Rows& rows, Pick pick) {
  constexpr const char* kDtype = std::is_same_v<T, bool>     ? "bool"
                                 : std::is_same_v<T, double> ? "float64"
                                                             : "int64";
  const Column<T> column = NewColumn<T>(rows.size(), kDtype);
  std::ranges::transform(rows, column.items.begin(), pick);
  return column.array;
}

// An array of str objects, with None for what `pick` gives as empty.
template <typename Rows, typename Pick = std::identity>
nb::object Texts(const Rows& rows, Pick pick = {}) {
  nb::list list;
  for (const auto& row : rows) {
    const auto& text = std::invoke(pick, row);
    if (text.empty()) {
      list.append(nb::none());
      continue;
    }
    PyObject* decoded = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "backslashreplace");
    if (decoded == nullptr) throw nb::python_error();
    list.append(nb::steal(decoded));
  }
  return nb::module_::import_("numpy").attr("fromiter")(list, "object", rows.size());
}

// The same for a few distinct strings with static storage, making one object for each.
template <typename Rows, typename Pick>
nb::object Labels(const Rows& rows, Pick pick) {
  std::vector<const char*> names;
  const nb::object codes = Numbers<int64_t>(rows, [&](const auto& row) {
    const char* name = std::invoke(pick, row);
    const int64_t code = std::ranges::find(names, name) - names.begin();
    if (code == std::ssize(names)) names.push_back(name);
    return code;
  });
  return Texts(names, [](const char* name) { return std::string_view(name); }).attr("take")(codes);
}

}  // namespace ninefold::python
