#include "xla/io/internal/entry_source.h"

#include <utility>

namespace xla::internal {
namespace {

class LazySource final : public EntrySource {
 public:
  explicit LazySource(std::function<absl::StatusOr<Literal>()> read)
      : read_(std::move(read)) {}

  absl::StatusOr<Literal> Read() const override { return read_(); }

 private:
  std::function<absl::StatusOr<Literal>()> read_;
};

}  // namespace

absl::StatusOr<std::shared_ptr<const LiteralBase>> EntrySource::View() const {
  TF_ASSIGN_OR_RETURN(Literal literal, Read());
  return std::make_shared<const Literal>(std::move(literal));
}

absl::StatusOr<std::vector<Literal>> EntrySource::ReadBoxes(
    absl::Span<const Box> boxes) const {
  TF_ASSIGN_OR_RETURN(const auto whole, View());
  std::vector<Literal> parts;
  for (const Box& box : boxes) {
    TF_ASSIGN_OR_RETURN(parts.emplace_back(),
                        whole->TrySlice(box.start, box.limit));
  }
  return parts;
}

io::Entry LazyEntry(std::string name, Shape shape,
                    std::function<absl::StatusOr<Literal>()> read) {
  return {std::move(name), std::move(shape),
          std::make_shared<LazySource>(std::move(read))};
}

}  // namespace xla::internal
