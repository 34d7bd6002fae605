// Lets equal constants share one literal:
//
//   LiteralPool pool;
//   const auto first = pool.GetCanonicalLiteral(LiteralUtil::One(F32));
//   pool.GetCanonicalLiteral(LiteralUtil::One(F32)) == first;  // true
//
// The pool keeps no literal alive. Several threads may use it, and nobody may
// change a literal that it has given out.

#ifndef XLA_LITERAL_POOL_H_
#define XLA_LITERAL_POOL_H_

#include <cstddef>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "xla/literal.h"

namespace xla {

class LiteralPool {
 public:
  static LiteralPool* Default();

  // The literal in the pool with the same layout and bits. If there is none,
  // `literal` or a copy of it joins the pool.
  std::shared_ptr<Literal> GetCanonicalLiteral(const Literal& literal);
  std::shared_ptr<Literal> GetCanonicalLiteral(
      std::shared_ptr<Literal> literal);

  // Forgets the literals that have ended, of any shape or of one, and returns
  // their number.
  size_t GarbageCollect();
  size_t GarbageCollect(const Shape& shape);

 private:
  struct Member {
    Shape shape;
    std::weak_ptr<Literal> literal;
  };

  std::shared_ptr<Literal> FindOrAdd(const Literal& literal,
                                     std::shared_ptr<Literal> shared);
  size_t Forget(const Shape* shape);

  std::mutex mutex_;
  std::unordered_multimap<size_t, Member> by_hash_;
};

}  // namespace xla

#endif  // XLA_LITERAL_POOL_H_
