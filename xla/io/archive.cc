#include "xla/io/archive.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/io/internal/elements.h"
#include "xla/io/internal/entry_source.h"

namespace xla::io {
namespace {

using SharedView = std::shared_ptr<const LiteralBase>;

constexpr size_t kNamesListed = 8;

class MemorySource final : public internal::EntrySource {
 public:
  explicit MemorySource(Literal literal) {
    auto owned = std::make_shared<Literal>(std::move(literal));
    owned_ = owned.get();
    view_ = std::move(owned);
  }
  explicit MemorySource(SharedView view) : view_(std::move(view)) {}

  absl::StatusOr<Literal> Read() const override {
    TF_ASSIGN_OR_RETURN(Literal copy, Literal::Make(view_->shape()));
    TF_RETURN_IF_ERROR(copy.CopyFrom(*view_));
    return copy;
  }

  absl::StatusOr<Literal> Take() override {
    if (owned_ == nullptr || view_.use_count() > 1) return Read();
    return std::move(*owned_);
  }

  absl::StatusOr<SharedView> Values() const override { return view_; }

 private:
  SharedView view_;
  Literal* owned_ = nullptr;
};

}  // namespace

Entry::Entry(std::string name, Literal literal)
    : name_(std::move(name)),
      shape_(literal.shape()),
      source_(std::make_shared<MemorySource>(std::move(literal))) {}

Entry::Entry(std::string name, absl::StatusOr<Shape> shape,
             std::shared_ptr<internal::EntrySource> source,
             std::shared_ptr<const internal::StoredForm> stored)
    : name_(std::move(name)),
      shape_(std::move(shape)),
      source_(std::move(source)),
      stored_(std::move(stored)) {}

Entry Entry::Borrow(std::string name, const LiteralBase& literal) {
  return {std::move(name), literal.shape(),
          std::make_shared<MemorySource>(SharedView(SharedView(), &literal))};
}

Entry Entry::Unreadable(std::string name, absl::Status reason) {
  return {std::move(name), std::move(reason), nullptr};
}

EntryKind Entry::kind() const {
  if (shape_.ok() && !source_->Damage().ok()) return EntryKind::kDamaged;
  if (shape_.ok()) return stored_ ? EntryKind::kEncoded : EntryKind::kArray;
  return stored_ ? EntryKind::kOpaque : EntryKind::kDamaged;
}

absl::StatusOr<std::string> Entry::StoredBytes() const {
  if (stored_ != nullptr) {
    TF_ASSIGN_OR_RETURN(const internal::InputFile data, stored_->data());
    std::string bytes(data.size(), '\0');
    TF_RETURN_IF_ERROR(data.CopyTo(bytes.data()));
    return bytes;
  }
  TF_ASSIGN_OR_RETURN(const auto elements, internal::Elements::Of(*this));
  std::string bytes;
  bytes.reserve(elements.size());
  TF_RETURN_IF_ERROR(elements.WriteTo([&](absl::string_view part) {
    bytes.append(part.data(), part.size());
    return absl::OkStatus();
  }));
  return bytes;
}

absl::StatusOr<Literal> Entry::Read() const& {
  TF_RETURN_IF_ERROR(shape_.status());
  return source_->Read();
}

absl::StatusOr<Literal> Entry::Read() && {
  TF_RETURN_IF_ERROR(shape_.status());
  return source_.use_count() == 1 ? source_->Take() : source_->Read();
}

absl::StatusOr<SharedView> Entry::View() const {
  TF_RETURN_IF_ERROR(shape_.status());
  return source_->View();
}

absl::StatusOr<Literal> Entry::Read(const TensorSlice& slice) const {
  TF_ASSIGN_OR_RETURN(std::vector<Literal> parts, ReadSlices({slice}));
  return std::move(parts.front());
}

absl::StatusOr<std::vector<Literal>> Entry::ReadSlices(
    absl::Span<const TensorSlice> slices) const {
  TF_RETURN_IF_ERROR(shape_.status());
  if (shape_->IsArray() && shape_->is_dynamic()) {
    TF_ASSIGN_OR_RETURN(const SharedView whole, source_->Values());
    return xla::ReadSlices(*whole, slices);
  }
  std::vector<Box> boxes;
  for (const TensorSlice& slice : slices) {
    TF_RETURN_IF_ERROR(slice.SliceShape(*shape_).status());
    boxes.push_back(*slice.ToBox(shape_->dimensions()));
  }
  return source_->ReadBoxes(boxes);
}

absl::StatusOr<Entry> Entry::Member(const ShapeIndex& index) const {
  TF_RETURN_IF_ERROR(shape_.status());
  if (!ShapeUtil::IndexIsValid(*shape_, index)) {
    return absl::NotFoundError(absl::StrCat(
        internal::Abbreviated(shape_->ToString(), 200), " has no member ",
        internal::Abbreviated(index.ToString())));
  }
  TF_ASSIGN_OR_RETURN(const SharedView whole, source_->Values());
  return internal::MemberEntry(name_ + index.ToString(), whole, index);
}

absl::StatusOr<Entry> Archive::Find(absl::string_view entry_name) const {
  for (const Entry& entry : entries) {
    if (entry.name() == entry_name) return entry;
  }
  std::string message = absl::StrCat(name, ": no entry is named ",
                                     internal::Quoted(entry_name), "; it has ");
  if (entries.empty()) message += "none";
  for (size_t i = 0; i < entries.size() && i < kNamesListed; ++i) {
    absl::StrAppend(&message, i == 0 ? "" : ", ",
                    entries[i].name().empty()
                        ? "one without a name"
                        : internal::Quoted(entries[i].name()));
  }
  if (entries.size() > kNamesListed) {
    absl::StrAppend(&message, " and ", entries.size() - kNamesListed, " more");
  }
  return absl::NotFoundError(message);
}

absl::StatusOr<Entry> Archive::OnlyEntry() && {
  if (entries.size() == 1) return std::move(entries.front());
  if (entries.empty()) {
    return absl::NotFoundError(name + ": the file has no entries");
  }
  return absl::InvalidArgumentError(
      absl::StrCat(name, ": the file has ", entries.size(),
                   " entries; pick one, as in ", Describe(entries.front())));
}

std::string Archive::Describe(const Entry& entry) const {
  return internal::EntryContext(name, entry.name());
}

}  // namespace xla::io

namespace xla::internal {

io::Entry MemberEntry(std::string name, const io::SharedView& tuple,
                      const ShapeIndex& index) {
  const io::SharedView member(
      new LiteralSlice(*tuple, index),
      [tuple](const LiteralBase* slice) { delete slice; });
  return {std::move(name), member->shape(),
          std::make_shared<io::MemorySource>(member)};
}

}  // namespace xla::internal
