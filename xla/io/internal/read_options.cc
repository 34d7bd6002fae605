#include "xla/io/internal/read_options.h"

#include <memory>
#include <set>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "xla/base/message.h"
#include "xla/io/internal/entry_source.h"
#include "xla/literal/literal_errors.h"
#include "xla/literal/literal_view.h"

namespace xla::internal {
namespace {

// The elements of an entry, taken for those of another type of their width.
class BitcastSource final : public EntrySource {
 public:
  BitcastSource(std::shared_ptr<EntrySource> bits, PrimitiveType type)
      : bits_(std::move(bits)), type_(type) {}

  absl::StatusOr<Literal> Read() const override {
    TF_ASSIGN_OR_RETURN(const auto values, bits_->Values());
    return Cast(*values);
  }

  absl::StatusOr<std::optional<InputFile>> PlainBytes() const override {
    return bits_->PlainBytes();
  }

  absl::StatusOr<std::vector<Literal>> ReadBoxes(
      absl::Span<const Box> boxes) const override {
    TF_ASSIGN_OR_RETURN(std::vector<Literal> parts, bits_->ReadBoxes(boxes));
    for (Literal& part : parts) {
      TF_ASSIGN_OR_RETURN(part, Cast(part));
    }
    return parts;
  }

 private:
  absl::StatusOr<Literal> Cast(const LiteralBase& bits) const {
    TF_ASSIGN_OR_RETURN(
        Literal result,
        Literal::Make(ShapeUtil::ChangeElementType(bits.shape(), type_)));
    CopyArray(ViewOf(bits), MutableViewOf(result));
    return result;
  }

  const std::shared_ptr<EntrySource> bits_;
  const PrimitiveType type_;
};

bool CanHoldBitsOf(const io::Entry& entry, PrimitiveType type) {
  return entry.shape().ok() && entry.shape()->IsArray() &&
         entry.shape()->is_static() &&
         ShapeUtil::ElementIsIntegral(*entry.shape()) &&
         primitive_util::IsArrayType(type) && type != PRED &&
         ElementTypeOf(entry.shape()->element_type()).bits ==
             ElementTypeOf(type).bits;
}

io::Entry Bitcast(const io::Entry& entry, PrimitiveType type) {
  io::Entry cast(entry.name(),
                 ShapeUtil::ChangeElementType(*entry.shape(), type),
                 std::make_shared<BitcastSource>(entry.source(), type));
  cast.metadata() = entry.metadata();
  if (entry.stored() == nullptr) return cast;
  // Its stored bytes say another type now, but its surplus still counts.
  return EncodedEntry(cast, {.encoding = kReinterpreted,
                             .data = entry.stored()->data,
                             .surplus = entry.stored()->surplus});
}

absl::Status ApplyAs(PrimitiveType type, bool had_untyped,
                     io::Archive& archive) {
  const auto has_type = [type](const io::Entry& entry) {
    return entry.shape().ok() && entry.shape()->element_type() == type;
  };
  if (!had_untyped || absl::c_none_of(archive.entries, has_type)) {
    std::set<PrimitiveType> integers;
    for (const io::Entry& entry : archive.entries) {
      if (!has_type(entry) && CanHoldBitsOf(entry, type)) {
        integers.insert(entry.shape()->element_type());
      }
    }
    if (integers.size() > 1) {
      return Invalid(archive.name,
                     ": both its signed and its unsigned integers could be ",
                     primitive_util::LowercasePrimitiveTypeName(type),
                     "; pick an entry with FILE:NAME");
    }
    for (io::Entry& entry : archive.entries) {
      if (!has_type(entry) && CanHoldBitsOf(entry, type))
        entry = Bitcast(entry, type);
    }
  }
  if (absl::c_any_of(archive.entries, has_type)) return absl::OkStatus();
  for (const io::Entry& entry : archive.entries) {
    // Untyped elements of another width.
    if (RemedyOf(entry.shape().status()) == Remedy::kAs) {
      return entry.shape().status();
    }
  }
  return Invalid(archive.name, ": cannot be read as ",
                 primitive_util::LowercasePrimitiveTypeName(type),
                 ": it has no untyped elements, and no integers of that width");
}

absl::Status CheckShape(const Shape& given, const io::Archive& archive) {
  const bool has_order = LayoutUtil::HasLayout(given) &&
                         given != LayoutUtil::GetWithDefaultLayout(given);
  for (const io::Entry& entry : archive.entries) {
    TF_RETURN_IF_ERROR(entry.shape().status());
    const Shape& shape = *entry.shape();
    if (has_order ? shape != given : !ShapeUtil::Compatible(shape, given)) {
      return Invalid(archive.Describe(entry), ": the file records the shape ",
                     has_order ? Describe(shape) : Brief(shape),
                     ", not the given ",
                     has_order ? Describe(given) : Brief(given));
    }
  }
  return absl::OkStatus();
}

}  // namespace

OptionUse ApplyReadOptions(const Reading& reading, io::Archive& archive) {
  const io::ReadOptions& options = reading.options;
  const auto is_used = [&](Remedy option) {
    return reading.used.count(option) != 0;
  };
  OptionUse use;
  if (options.as) {
    use[Remedy::kAs] = ApplyAs(*options.as, is_used(Remedy::kAs), archive);
  }
  if (options.shape) {
    use[Remedy::kShape] = is_used(Remedy::kShape)
                              ? absl::OkStatus()
                              : CheckShape(*options.shape, archive);
  }
  if (options.fill) {
    use[Remedy::kFill] =
        is_used(Remedy::kFill)
            ? absl::OkStatus()
            : Invalid(archive.name, ": the format ", archive.format,
                      " leaves no cells out, so a fill value does not apply");
  }
  for (auto& [option, status] : use) status = WithRemedy(option, status);
  return use;
}

}  // namespace xla::internal
