#include "xla/io/internal/safetensors/safetensors.h"

#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "xla/base/checked_math.h"
#include "xla/base/message.h"
#include "xla/io/internal/elements.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/safetensors/header.h"
#include "xla/io/internal/stored_array.h"
#include "xla/kernels/bit_packing.h"

namespace xla::internal {
namespace {

io::Entry EntryOf(const std::string& name, const SafetensorsTensor& tensor,
                  const InputFile& bytes, const WarningCallback& on_warning) {
  const SafetensorsDtype& dtype = *tensor.dtype;
  absl::StatusOr<Shape> shape =
      ShapeUtil::MakeValidatedShape(dtype.type, tensor.dimensions);
  if (!shape.ok()) {
    return io::Entry::Unreadable(
        name, WithContext(EntryContext(bytes.name(), name), shape.status()));
  }
  return StoredEntry(
      name, {bytes, *std::move(shape), {.packed_bits = dtype.bits % 8}},
      on_warning);
}

absl::StatusOr<io::Archive> Open(const Source& source, Reading& reading) {
  const InputFile& file = source.file;
  const WarningCallback& on_warning = reading.options.on_warning;
  absl::StatusOr<SafetensorsHeader> header = ReadSafetensorsHeader(file);
  TF_RETURN_IF_ERROR(WithContext(file.name(), header.status()));
  for (const std::string& name : header->repeated) {
    Warn(on_warning, absl::StrCat(file.name(), ": two tensors are named ",
                                  Quoted(name), "; the last counts"));
  }
  io::Archive archive;
  archive.metadata = std::move(header->metadata);
  archive.entries.reserve(header->tensors.size());
  std::vector<std::pair<int64_t, absl::string_view>> by_offset;
  for (const auto& [name, tensor] : header->tensors) {
    archive.entries.push_back(
        EntryOf(name, tensor,
                file.Part(header->data_offset + tensor.begin,
                          tensor.end - tensor.begin),
                on_warning));
    by_offset.emplace_back(tensor.begin, name);
  }
  absl::c_sort(by_offset);
  for (const auto& [offset, name] : by_offset) {
    archive.stored_order.emplace_back(name);
  }
  return archive;
}

absl::StatusOr<std::string> TitleOf(const InputFile& file) {
  TF_ASSIGN_OR_RETURN(const auto header, ReadSafetensorsHeader(file));
  if (header.has_other_fields) return WouldLose("unknown fields of its header");
  return "";
}

const SafetensorsDtype* DtypeOf(const io::Entry& entry) {
  return SafetensorsDtypeOf(entry.shape()->element_type());
}

absl::StatusOr<std::string> HeaderOf(absl::Span<const io::Entry* const> entries,
                                     const io::Metadata& metadata) {
  std::vector<std::pair<std::string, SafetensorsTensor>> tensors;
  int64_t position = 0;
  for (const io::Entry* entry : entries) {
    const absl::Span<const int64_t> sizes = entry->shape()->dimensions();
    SafetensorsTensor tensor = {
        DtypeOf(*entry), {sizes.begin(), sizes.end()}, position};
    const absl::StatusOr<int64_t> bytes = tensor.NeededBytes();
    if (!bytes.ok()) {
      return absl::InvalidArgumentError(
          absl::StrCat("tensor ", Quoted(entry->name()), ": ",
                       bytes.status().message(), "; npz can hold it"));
    }
    if (!CheckedAdd(position, *bytes)) {
      return absl::InvalidArgumentError(
          "the tensors are too large for 64-bit sizes");
    }
    tensor.end = position += *bytes;
    tensors.emplace_back(entry->name(), std::move(tensor));
  }
  return FormatSafetensorsHeader(tensors, metadata);
}

absl::Status WriteElements(const io::Entry& entry, OutputFile& file) {
  TF_ASSIGN_OR_RETURN(const Elements elements, Elements::Of(entry));
  const int bits = DtypeOf(entry)->bits;
  std::string packed;
  // Every run but the last is a power of two long, so each packs on its own.
  return elements.WriteTo([&](absl::string_view run) {
    if (bits >= 8) return file.Write(run);
    packed.resize(PackedSize(bits, run.size()));
    PackBits(bits, run.data(), packed.data(), run.size());
    return file.Write(packed);
  });
}

absl::Status Write(const io::Archive& archive, OutputFile& file,
                   const io::WriteOptions&) {
  std::vector<const io::Entry*> entries;
  entries.reserve(archive.entries.size());
  for (const io::Entry& entry : archive.entries) entries.push_back(&entry);
  absl::c_sort(entries, [](const io::Entry* a, const io::Entry* b) {
    return std::forward_as_tuple(DtypeOf(*a), a->name()) <
           std::forward_as_tuple(DtypeOf(*b), b->name());
  });
  const absl::StatusOr<std::string> header =
      HeaderOf(entries, archive.metadata);
  TF_RETURN_IF_ERROR(WithContext(file.name(), header.status()));
  TF_RETURN_IF_ERROR(file.Write(*header));
  for (const io::Entry* entry : entries) {
    TF_RETURN_IF_ERROR(WriteElements(*entry, file));
  }
  return absl::OkStatus();
}

}  // namespace

const Format kSafetensorsFormat = {
    .name = "safetensors",
    .patterns = "*.safetensors",
    .holds = kManyEntries,
    .has_type =
        [](PrimitiveType type) { return SafetensorsDtypeOf(type) != nullptr; },
    .metadata_keys = "*",
    .sniff = HasSafetensorsHeader,
    .open = Open,
    .write = Write,
    .title_to_keep = TitleOf,
};

}  // namespace xla::internal
