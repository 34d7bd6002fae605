#include "xla/io/internal/entry_source.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "xla/base/checked_math.h"
#include "xla/base/message.h"
#include "xla/literal/literal_errors.h"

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

class LostSource final : public EntrySource {
 public:
  explicit LostSource(absl::Status reason) : reason_(std::move(reason)) {}

  absl::StatusOr<Literal> Read() const override { return reason_; }
  absl::Status Damage() const override { return reason_; }

 private:
  const absl::Status reason_;
};

}  // namespace

absl::StatusOr<std::shared_ptr<const LiteralBase>> EntrySource::Values() const {
  TF_ASSIGN_OR_RETURN(Literal literal, Read());
  return std::make_shared<const Literal>(std::move(literal));
}

absl::StatusOr<std::vector<Literal>> EntrySource::ReadBoxes(
    absl::Span<const Box> boxes) const {
  TF_ASSIGN_OR_RETURN(const auto whole, Values());
  return ReadEach(boxes, [&](const Box& box) {
    return whole->TrySlice(box.start, box.limit);
  });
}

absl::StatusOr<std::vector<Literal>> EntrySource::ReadEach(
    absl::Span<const Box> boxes,
    absl::FunctionRef<absl::StatusOr<Literal>(const Box&)> read) {
  std::vector<Literal> parts;
  for (const Box& box : boxes) {
    TF_ASSIGN_OR_RETURN(parts.emplace_back(), read(box));
  }
  return parts;
}

std::string EntryContext(absl::string_view file_name,
                         absl::string_view entry_name) {
  if (entry_name.empty()) return std::string(file_name);
  return absl::StrCat(file_name, ":", Abbreviated(entry_name, 200));
}

absl::StatusOr<std::shared_ptr<const LiteralBase>> ValuesOf(
    const io::Entry& entry) {
  TF_RETURN_IF_ERROR(entry.shape().status());
  return entry.source()->Values();
}

io::Entry LazyEntry(std::string name, Shape shape,
                    std::function<absl::StatusOr<Literal>()> read) {
  return {std::move(name), std::move(shape),
          std::make_shared<LazySource>(std::move(read))};
}

io::Entry LostEntry(std::string name, Shape shape, absl::Status reason) {
  return {std::move(name), std::move(shape),
          std::make_shared<LostSource>(std::move(reason))};
}

absl::Status WhyNoValues(const io::Entry& entry) {
  return entry.shape().ok() ? entry.source()->Damage() : entry.shape().status();
}

absl::StatusOr<Shape> ShapeOfLiteral(const Shape& shape) {
  TF_ASSIGN_OR_RETURN(const Literal hollow,
                      Literal::Make(shape, /*allocate_arrays=*/false));
  // Nothing else bounds a tuple that is not in memory.
  std::optional<int64_t> total = 0;
  ShapeUtil::ForEachSubshape(
      hollow.shape(), [&](const Shape& part, const ShapeIndex&) {
        if (total && part.IsArray()) {
          total = CheckedAdd(*total, ShapeUtil::ByteSizeOf(part));
        }
      });
  if (total) return hollow.shape();
  return Invalid(Brief(hollow.shape()), " is too large for 64-bit sizes");
}

io::Entry EncodedEntry(const io::Entry& array, StoredForm stored) {
  io::Entry entry(array.name(), array.shape(), array.source(),
                  std::make_shared<const StoredForm>(std::move(stored)));
  entry.metadata() = array.metadata();
  return entry;
}

io::Entry OpaqueEntry(std::string name, absl::Status reason,
                      StoredForm stored) {
  return {std::move(name), std::move(reason), nullptr,
          std::make_shared<const StoredForm>(std::move(stored))};
}

io::Entry ExtraEntry(absl::string_view file_name, absl::string_view what,
                     StoredForm stored) {
  const std::string name = absl::StrCat("(", what, ")");
  return OpaqueEntry(name,
                     absl::UnimplementedError(EntryContext(file_name, name) +
                                              ": not an array"),
                     std::move(stored));
}

io::Entry EntryOrUnreadable(std::string name, absl::StatusOr<io::Entry> entry) {
  if (entry.ok()) return *std::move(entry);
  return io::Entry::Unreadable(std::move(name), entry.status());
}

}  // namespace xla::internal
