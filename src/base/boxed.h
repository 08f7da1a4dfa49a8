#pragma once

#include <memory>
#include <optional>

#include "parlor/fields.h"

namespace parlor {

/// An optional value that lives on the heap, so that it costs one pointer while it is absent. It is copied and encoded
/// as a std::optional is.
template <class T>
class Boxed {
 public:
  using value_type = T;

  Boxed() = default;
  Boxed(const Boxed& other) : value_(other ? std::make_unique<T>(*other) : nullptr) {}
  Boxed(Boxed&&) noexcept = default;
  Boxed& operator=(Boxed other) noexcept {
    value_ = std::move(other.value_);
    return *this;
  }
  ~Boxed() = default;

  T& emplace(T value = {}) {
    value_ = std::make_unique<T>(std::move(value));
    return *value_;
  }
  void reset() { value_.reset(); }

  explicit operator bool() const { return value_ != nullptr; }
  T& operator*() { return *value_; }
  const T& operator*() const { return *value_; }
  T* operator->() { return value_.get(); }
  const T* operator->() const { return value_.get(); }
  std::optional<T> copy() const { return value_ ? std::optional(*value_) : std::nullopt; }

 private:
  std::unique_ptr<T> value_;
};

template <class T>
inline constexpr bool detail::is_optional<Boxed<T>> = true;

}  // namespace parlor
