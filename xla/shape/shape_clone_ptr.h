// An optional value that takes the room of one pointer while it is absent.
// Copies are deep, so a class that holds one needs no special members.

#ifndef XLA_SHAPE_SHAPE_CLONE_PTR_H_
#define XLA_SHAPE_SHAPE_CLONE_PTR_H_

#include <memory>

namespace xla::internal {

template <typename T>
class ClonePtr {
 public:
  ClonePtr() = default;
  ClonePtr(const ClonePtr& other)
      : value_(other ? std::make_unique<T>(*other) : nullptr) {}
  ClonePtr(ClonePtr&&) noexcept = default;
  ClonePtr& operator=(const ClonePtr& other) {
    if (this != &other) *this = ClonePtr(other);
    return *this;
  }
  ClonePtr& operator=(ClonePtr&&) noexcept = default;
  ~ClonePtr() = default;

  explicit operator bool() const { return value_ != nullptr; }
  const T& operator*() const { return *value_; }
  const T* operator->() const { return value_.get(); }

  // The value, default-constructed first if it is absent.
  T& GetOrCreate() {
    if (value_ == nullptr) value_ = std::make_unique<T>();
    return *value_;
  }

  void reset() { value_.reset(); }

 private:
  std::unique_ptr<T> value_;
};

}  // namespace xla::internal

#endif  // XLA_SHAPE_SHAPE_CLONE_PTR_H_
