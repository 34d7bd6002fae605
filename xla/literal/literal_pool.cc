#include "xla/literal_pool.h"

#include <utility>

#include "absl/hash/hash.h"

namespace xla {

LiteralPool* LiteralPool::Default() {
  static auto* const shared = new LiteralPool();
  return shared;
}

std::shared_ptr<Literal> LiteralPool::GetCanonicalLiteral(
    const Literal& literal) {
  return FindOrAdd(literal, nullptr);
}

std::shared_ptr<Literal> LiteralPool::GetCanonicalLiteral(
    std::shared_ptr<Literal> literal) {
  const Literal& value = *literal;
  return FindOrAdd(value, std::move(literal));
}

size_t LiteralPool::GarbageCollect() { return Forget(nullptr); }

size_t LiteralPool::GarbageCollect(const Shape& shape) {
  return Forget(&shape);
}

std::shared_ptr<Literal> LiteralPool::FindOrAdd(
    const Literal& literal, std::shared_ptr<Literal> shared) {
  const size_t hash = absl::HashOf(Literal::AbslHashable<true>(literal));
  const std::lock_guard<std::mutex> lock(mutex_);
  Member* ended = nullptr;
  for (auto [at, end] = by_hash_.equal_range(hash); at != end; ++at) {
    std::shared_ptr<Literal> member = at->second.literal.lock();
    if (member == nullptr) {
      ended = &at->second;
    } else if (member->shape() == literal.shape() && *member == literal) {
      return member;
    }
  }
  if (shared == nullptr) shared = literal.CloneToUnique();
  // A constant that comes and goes takes its old place, so no list grows.
  if (ended == nullptr) ended = &by_hash_.emplace(hash, Member())->second;
  *ended = {literal.shape(), shared};
  return shared;
}

size_t LiteralPool::Forget(const Shape* shape) {
  const std::lock_guard<std::mutex> lock(mutex_);
  const size_t before = by_hash_.size();
  for (auto at = by_hash_.begin(); at != by_hash_.end();) {
    const bool goes = at->second.literal.expired() &&
                      (shape == nullptr || *shape == at->second.shape);
    at = goes ? by_hash_.erase(at) : std::next(at);
  }
  return before - by_hash_.size();
}

}  // namespace xla
