#include "xla/io/internal/numpy/npy.h"

#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/numpy/dtype.h"
#include "xla/io/internal/numpy/npy_header.h"
#include "xla/io/internal/stored_array.h"

namespace xla::internal {
namespace {

// The size of the first array in `rest` if another follows it, or else all.
absl::StatusOr<int64_t> SizeOfFirst(const InputFile& rest,
                                    absl::string_view front,
                                    const io::ReadOptions& options) {
  io::ReadOptions quiet;
  quiet.as = options.as;
  quiet.on_warning = [](const std::string&) {};
  const auto header = ReadNpyHeader(front, rest.size(), "", quiet);
  if (!header.ok() || !header->has_size) return rest.size();
  const int64_t size = header->data_offset + header->data_bytes;
  TF_ASSIGN_OR_RETURN(const std::string next, rest.Part(size).Peek(8));
  return HasNpyMagic(next) ? size : rest.size();
}

// numpy.save appends to an open file, and numpy.load takes one array a call.
absl::StatusOr<io::Archive> Open(const Source& source, Reading& reading) {
  io::Archive archive;
  InputFile rest = source.file;
  do {
    TF_ASSIGN_OR_RETURN(std::string front, rest.Peek(kMaxNpyHeader));
    TF_ASSIGN_OR_RETURN(const int64_t size,
                        SizeOfFirst(rest, front, reading.options));
    const InputFile file = rest.Part(0, size);
    rest = rest.Part(size);
    const bool is_only = size == source.file.size();
    const std::string name =
        is_only ? "" : absl::StrCat("arr_", archive.entries.size());
    absl::StatusOr<io::Entry> entry = NpyEntry(
        {name, EntryContext(file.name(), name), std::move(front), size,
         DataIn(file)},
        reading, [&](const NpyHeader& header) {
          return StoredEntry(name,
                             {file.Part(header.data_offset, header.data_bytes),
                              *header.shape,
                              {.big_endian = header.dtype.big_endian}},
                             reading.options.on_warning);
        });
    if (is_only) TF_RETURN_IF_ERROR(entry.status());
    archive.entries.push_back(EntryOrUnreadable(name, std::move(entry)));
  } while (rest.size() > 0);
  return archive;
}

absl::Status Write(const io::Archive& archive, OutputFile& file,
                   const io::WriteOptions&) {
  TF_ASSIGN_OR_RETURN(const NpyBytes npy,
                      NpyBytes::Of(archive.entries.front()));
  return npy.WriteTo([&](absl::string_view part) { return file.Write(part); });
}

}  // namespace

absl::StatusOr<io::Entry> NpyEntry(
    const NpyInput& input, Reading& reading,
    absl::FunctionRef<absl::StatusOr<io::Entry>(const NpyHeader&)> make_array) {
  TF_ASSIGN_OR_RETURN(
      const NpyHeader header,
      ReadNpyHeader(input.front, input.size, input.context, reading.options));
  const auto from = [&](int64_t offset) {
    return [open = input.open, offset]() -> absl::StatusOr<InputFile> {
      TF_ASSIGN_OR_RETURN(const InputFile whole, open());
      return whole.Part(offset);
    };
  };
  const auto stored_form = [&] {
    return StoredForm{kNpyEncoding, from(header.data_offset), header.text,
                      input.front.substr(0, header.data_offset)};
  };
  if (!header.shape.ok()) {
    return OpaqueEntry(input.name, header.shape.status(), stored_form());
  }
  if (header.dtype.is_untyped) reading.used.insert(Remedy::kAs);
  TF_ASSIGN_OR_RETURN(io::Entry array, make_array(header));
  const int64_t end = header.data_offset + header.data_bytes;
  if (end == input.size) return array;

  Warn(reading.on_note,
       absl::StrCat(input.context, ": the array is followed by ",
                    Counted(input.size - end, "more byte")));
  StoredForm stored = stored_form();
  // The stored header would lose the type that the array was given.
  if (header.dtype.is_untyped) stored.encoding = kReinterpreted;
  stored.surplus = std::make_shared<const io::Entry>(
      ExtraEntry(input.context, "bytes after the array", {"bytes", from(end)}));
  return EncodedEntry(array, std::move(stored));
}

absl::StatusOr<NpyBytes> NpyBytes::Of(const io::Entry& entry) {
  NpyBytes npy;
  if (entry.stored() != nullptr) {
    if (entry.stored()->encoding == kNpyEncoding) {
      npy.header_ = entry.stored()->header;
    }
    TF_ASSIGN_OR_RETURN(npy.stored_, entry.stored()->data());
    return npy;
  }
  const Shape& shape = *entry.shape();
  const bool fortran_order = !LiesRowMajor(shape) && LiesColumnMajor(shape);
  npy.header_ =
      FormatNpyHeader(shape.element_type(), shape.dimensions(), fortran_order);
  TF_ASSIGN_OR_RETURN(npy.elements_, Elements::Of(entry, fortran_order));
  return npy;
}

int64_t NpyBytes::size() const {
  return header_.size() + (stored_ ? stored_->size() : elements_->size());
}

absl::Status NpyBytes::WriteTo(ByteSink sink) const {
  TF_RETURN_IF_ERROR(sink(header_));
  return stored_ ? stored_->ForEachBlock(sink) : elements_->WriteTo(sink);
}

const Format kNpyFormat = {
    .name = "npy",
    .patterns = "*.npy",
    .holds = kColumnMajor,
    .has_type = HasDtype,
    .carries = kNpyEncoding,
    .sniff =
        [](const InputFile& file) {
          return HasNpyMagic(file.Peek(8).value_or(""));
        },
    .open = Open,
    .write = Write,
};

}  // namespace xla::internal
